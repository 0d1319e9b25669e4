/** Makes the macros in function bodies and initializers readable as ordinary calls, casts and loops. */

import type { Draft } from "./draft.ts";
import { cleanCast, cleanParameters } from "./heads.ts";
import { isMacroName, keywordKind, readOperator, readTemplateArguments, readUnit, readUnits } from "./units.ts";

const CONTROL = /^(?:if|while|for|switch|catch)$/;
const OPERATOR_WORD =
  /^(?:return|goto|throw|new|delete|sizeof|case|else|co_\w+|and|or|not|xor|bitand|bitor|compl|template|operator)$/;
const ASSEMBLY = /^_*asm_*$/;
const NUMBER = /^(?:0[xX][\da-fA-F']+|0[bB][01']+|[\d']+)[uUlL]*$|\./;
const LOOP_MACRO = /for_?each|_each_|iterate|loop|_walk/i;
/** Deeper code is left as it is, which keeps the walk within the stack. */
export const MAX_NESTING = 200;

/** Whether a word starts with a digit and is no number, as the parts that a macro pastes into a name may. */
function isPasted(word: string, isInMacro: boolean): boolean {
  return /^\d/.test(word) && !NUMBER.test(word) && (isInMacro || word.includes("_"));
}

export abstract class StatementWalker {
  protected readonly draft: Draft;
  protected nesting = 0;

  constructor(draft: Draft) {
    this.draft = draft;
  }

  /** Each of these steps gives the index after what it read. */
  protected abstract localDeclaration(first: number, limit: number): number;

  protected block(open: number): number {
    const { draft } = this;
    const close = draft.after(open) - 1;
    if (this.nesting++ < MAX_NESTING) {
      for (let index = open + 1; index <= close; index = index < close ? this.statement(index, close) : index + 1) {
        const isBetweenStatements = /^[;{}]$/.test(draft.text(index - 1));
        if (isBetweenStatements && !/^(?:else|catch)$/.test(draft.text(index))) {
          draft.restoreDirectives(index, true);
        }
      }
    }
    this.nesting--;
    return close + 1;
  }

  /** Reads a simple statement, or only the head of one that holds others. */
  private statement(first: number, limit: number): number {
    const { draft } = this;
    const { text, isWord } = draft.at(first);
    if (text === "{") {
      return this.block(first);
    }
    if (CONTROL.test(text)) {
      const open = draft.find(first, Math.min(limit, first + 2), "(");
      draft.blank(first + 1, open - 1);
      this.expression(open + 1, draft.after(open) - 1);
      return draft.after(open);
    }
    if (text === "case") {
      const colon = draft.find(first, limit, ":", ";");
      draft.blank(draft.find(first, colon, "..."), colon - 1);
      return colon + 1;
    }
    if (/^(?:else|do|try)$/.test(text) || (isWord && draft.text(first + 1) === ":")) {
      return first + (draft.text(first + 1) === ":" ? 2 : 1);
    }
    if (text === "goto" && draft.text(first + 1) === "*") {
      draft.blank(first);
      return first + 1;
    }
    if (ASSEMBLY.test(text)) {
      const end = draft.find(first, limit, ";");
      draft.fuse(first, end - 1);
      return end + 1;
    }
    const afterMacro = isWord && !OPERATOR_WORD.test(text) ? this.statementMacro(first, limit) : undefined;
    if (afterMacro !== undefined) {
      return afterMacro;
    }
    if (this.startsDeclaration(first, limit)) {
      return this.localDeclaration(first, limit);
    }
    const end = draft.find(first, limit, ";");
    this.expression(first, end);
    return Math.min(end + 1, limit);
  }

  private startsDeclaration(first: number, limit: number): boolean {
    const { draft } = this;
    const { text, isWord } = draft.at(first);
    if ((!isWord && text !== "::") || OPERATOR_WORD.test(text)) {
      return false;
    }
    const unit = readUnit(draft, first, limit);
    const next = draft.at((unit?.last ?? first) + 1);
    const isCall = unit?.kind === "call" && !unit.isMacro;
    const isInitialized = unit?.kind === "call" && next.text === "=" && draft.text(unit.last + 2) === "{";
    return keywordKind(text) !== undefined || (!isCall && (next.isWord || next.text === "*" || isInitialized));
  }

  /** A macro that heads a block is read as an `if`. One that is a whole statement gets its semicolon. */
  private statementMacro(first: number, limit: number): number | undefined {
    const { draft } = this;
    const { text } = draft.at(first);
    const hasArguments = draft.text(first + 1) === "(";
    const after = hasArguments ? draft.after(first + 1) : first + 1;
    const next = draft.at(after);
    const isBeforeStatement = after === limit || (next.isWord && (next.startsLine || CONTROL.test(next.text)));
    if (keywordKind(text) || text === "decltype" || text.length < "if".length) {
      return undefined;
    }
    if (hasArguments && (next.text === "{" || (LOOP_MACRO.test(text) && (next.isWord || next.startsLine)))) {
      draft.replace(first, "if");
      this.arguments(first + 1, true);
      if (after === first + 3) {
        draft.replace(first, "if(0)".slice(0, text.length));
        draft.blank(first + 1, first + 2);
      }
      return after;
    }
    if (
      isMacroName(text) &&
      (isBeforeStatement || (next.text === "{" && draft.find(after + 1, limit, ";", "}") < draft.at(after).last))
    ) {
      this.expression(first, after);
      // The grammar takes some of these names for keywords.
      draft.fuse(first, first);
      draft.terminate(after - 1);
      return after;
    }
    return undefined;
  }

  protected expression(from: number, limit: number): void {
    if (this.nesting++ < MAX_NESTING) {
      for (let index = from; index < limit; ) {
        index = this.operand(index);
      }
    }
    this.nesting--;
  }

  private operand(index: number): number {
    const { draft } = this;
    const { text, last } = draft.at(index);
    const before = draft.at(index - 1);
    const followsName = before.isWord && !OPERATOR_WORD.test(before.text);
    if (text === "<" && followsName && before.end === draft.at(index).start) {
      const close = draft.closingAngle(index);
      const isTemplate = close !== undefined && /^(?:[({]|::)$/.test(draft.text(close + 1));
      return (isTemplate ? (readTemplateArguments(draft, index) ?? index) : index) + 1;
    }
    const followsString = before.text.endsWith('"') || (followsName && draft.text(index - 2).endsWith('"'));
    const isStringMacro = followsString && /^[A-Z_]/.test(text) && draft.text(index + 1) !== "(";
    if (/^(?:unsigned|signed|long|short)$/.test(text) && draft.text(index + 1) === "(") {
      draft.fuse(index, index);
    } else if (
      text === "typename" ||
      isStringMacro ||
      (text === "const" && before.text === "new") ||
      (text === "*" && /^(?:->|\.)$/.test(before.text))
    ) {
      draft.blank(index);
    } else if (text === "decltype") {
      return (readUnit(draft, index, draft.tokens.length)?.last ?? index) + 1;
    }
    if (last <= index) {
      return (readOperator(draft, index) ?? index) + 1;
    }
    if (text === "{" && draft.find(index + 1, last, ";", "if", "for", "while", "switch") < last) {
      return this.block(index);
    }
    if (text === "(" && before.text === "]" && /^(?:\{|->|mutable)$/.test(draft.text(last + 1))) {
      cleanParameters(draft, index);
    } else if (text === "(" && before.text === "offsetof") {
      this.offsetOf(index);
    } else if (text === "(" && followsName) {
      this.arguments(index, isMacroName(before.text));
    } else if (text === "(" && this.isType(index + 1, last)) {
      cleanCast(draft, readUnits(draft, index + 1, last));
    } else {
      this.expression(index + 1, last);
    }
    if (text === "{") {
      this.separateEntries(index);
    }
    return last + 1;
  }

  /** The grammar takes only a plain type and one member. */
  private offsetOf(open: number): void {
    const { draft } = this;
    const close = draft.after(open) - 1;
    const comma = draft.find(open + 1, close, ",");
    if (draft.find(open + 1, comma, "(") < comma) {
      draft.fuse(open + 1, comma - 1);
    }
    if (comma + 2 < close) {
      draft.fuse(comma + 1, close - 1);
    }
  }

  /** A macro in an initializer may stand for entries with their commas, or for a designator. */
  private separateEntries(open: number): void {
    const { draft } = this;
    const close = draft.after(open) - 1;
    for (let index = open + 1; index < close; index = draft.after(index)) {
      if (draft.text(index) === "(" && isMacroName(draft.text(index - 1))) {
        const after = draft.after(index);
        const next = draft.at(after);
        const startsEntry = next.isWord || (next.startsLine && /^[.{[]$/.test(next.text));
        if (next.text === "=") {
          draft.replace(after, ",");
        } else if (startsEntry && !draft.text(index - 2).endsWith('"')) {
          draft.terminate(after - 1, ",");
        }
      }
    }
  }

  private isType(first: number, limit: number): boolean {
    const { draft } = this;
    const kind = keywordKind(draft.text(first));
    const isConversion = kind === "primitive" && /^[({]$/.test(draft.text(first + 1));
    const startsWithWords = draft.at(first).isWord && draft.at(first + 1).isWord && first + 1 < limit;
    const hasOperator = OPERATOR_WORD.test(draft.text(first)) || OPERATOR_WORD.test(draft.text(first + 1));
    const isTypeOf = draft.text(first).includes("typeof") && draft.after(first + 1) === limit;
    return (
      isTypeOf || /^[*&]$/.test(draft.text(limit - 1)) || (!hasOperator && ((kind && !isConversion) || startsWithWords))
    );
  }

  /** A macro can take types, operators and statements. Such an argument is fused into a name. */
  private arguments(open: number, isMacro: boolean): void {
    const { draft } = this;
    const close = draft.after(open) - 1;
    for (let first = open + 1; first < close; ) {
      let end = first;
      while (end < close && draft.text(end) !== ",") {
        end = isMacro || draft.text(end) !== "<" ? draft.after(end) : (draft.closingAngle(end) ?? end) + 1;
      }
      const isOperator = /^[-+*/%<>=!&|^~]+$/.test(draft.text(end - 1)) && !/^[-+>]$/.test(draft.text(end - 1));
      const isLoneMark = end - first <= 2 && !/[\w"'({]/.test(draft.text(first) + draft.text(end - 1));
      const isStatement = /^(?:return|goto|throw|break|continue|if|for|while|\.)$/.test(draft.text(first));
      if (end === first || (draft.text(end + 1) === ")" && end < close)) {
        draft.blank(end);
      }
      const hasLabel = draft.at(first).isWord && draft.text(first + 1) === ":";
      const isTypeName = isMacro && end === first + 1 && draft.text(first).endsWith("_t");
      const isPastedPart = end === first + 1 && isPasted(draft.text(first), isMacro);
      if (
        isPastedPart ||
        hasLabel ||
        isTypeName ||
        isOperator ||
        isLoneMark ||
        isStatement ||
        this.isType(first, end) ||
        draft.find(first, end, ";") < end
      ) {
        draft.fuse(first, end - 1);
      } else {
        this.expression(first, end);
      }
      first = end + 1;
    }
  }
}
