/** Rewrites C and C++ so that the grammars can read it without running the preprocessor. */

import { Draft } from "./draft.ts";
import { cleanHead, cleanTypeHead, listsOnlyNames } from "./heads.ts";
import { MAX_NESTING, StatementWalker } from "./statements.ts";
import { readTemplateArguments, readUnit, readUnits, type Unit } from "./units.ts";

const ACCESS = /^(?:public|protected|private)$/;
/** A macro on a line of its own belongs to the declaration below only if its name suggests so. */
const ATTRIBUTE_NAME =
  /^__(?!BEGIN|END)|ATTR|DEPRECAT|API|EXPORT|EXTERN(?!_C_)|INLINE|CONST|NODISCARD|NORETURN|MUST_USE|UNUSED|VISIB|STATIC$|PUBLIC|DEF$/;
const STARTS_AFRESH = /^(?:namespace|using|typedef|static_assert|public|protected|private|\}|)$/;
const MAX_OLD_STYLE_TOKENS = 300;

interface Place {
  /** The index of the brace that ends the surrounding body. */
  limit: number;
  className?: string;
  isLocal?: boolean;
}

export function prepare(text: string): string {
  const draft = new Draft(text);
  new DeclarationWalker(draft).members(0, { limit: draft.tokens.length - 1 });
  return draft.toString();
}

class DeclarationWalker extends StatementWalker {
  members(from: number, place: Place): number {
    if (this.nesting++ < MAX_NESTING) {
      for (let index = from; index < place.limit; index = Math.max(index + 1, this.member(index, place))) {
        this.draft.restoreDirectives(index, false);
      }
      this.draft.restoreDirectives(place.limit, false);
    }
    this.nesting--;
    return place.limit + 1;
  }

  protected localDeclaration(first: number, limit: number): number {
    return Math.max(first + 1, this.declaration(first, { limit, isLocal: true }, false));
  }

  private body(open: number, className?: string): number {
    const close = this.draft.after(open) - 1;
    return close > open ? this.members(open + 1, { limit: close, className }) : open + 1;
  }

  private member(first: number, place: Place): number {
    const { draft } = this;
    const { text, isWord } = draft.at(first);
    const colon = ACCESS.test(text) && draft.text(first + 2) === ":" ? first + 2 : first + 1;
    if (isWord && place.className !== undefined && draft.text(colon) === ":" && !/^\d/.test(draft.text(colon + 1))) {
      if (ACCESS.test(text) || /signals/i.test(text)) {
        draft.blank(ACCESS.test(text) ? first + 1 : first, ACCESS.test(text) ? colon - 1 : colon);
        return colon + 1;
      }
    }
    if (text === ";") {
      // It is left over from a macro, or follows a function's body.
      draft.blank(first);
      return first + 1;
    }
    const keyword = text === "inline" || text === "export" ? first + 1 : first;
    if (draft.text(keyword) === "namespace" && /^\{$|^[\w[]/.test(draft.text(keyword + 1))) {
      const end = draft.find(first, place.limit, "{", ";");
      if (draft.text(end) === "{") {
        cleanTypeHead(draft, readUnits(draft, keyword + 1, end));
        return this.body(end);
      }
    }
    if (text === "extern" && draft.text(first + 1).startsWith('"')) {
      return draft.text(first + 2) === "{" ? this.body(first + 2) : this.declaration(first + 2, place, false);
    }
    if (
      (text === "template" && draft.text(first + 1) !== "<") ||
      (text === "extern" && draft.text(first + 1) === "template")
    ) {
      return this.setApartStatement(first, place);
    }
    return this.loneMacro(first, place) ?? this.declaration(first, place, true);
  }

  private setApartStatement(first: number, place: Place): number {
    const end = Math.min(this.draft.find(first, place.limit, ";"), place.limit - 1);
    this.draft.setApart(first, end);
    return end + 1;
  }

  /** A macro without a semicolon that is no part of the next declaration. */
  private loneMacro(first: number, place: Place): number | undefined {
    const { draft } = this;
    const unit = readUnit(draft, first, place.limit);
    if (!unit || !(unit.isMacro || unit.kind === "call") || draft.text(first) === place.className) {
      return undefined;
    }
    const next = draft.at(unit.last + 1);
    const gap = draft.source.slice(draft.at(unit.last).end, next.start);
    const following = readUnit(draft, unit.last + 1, place.limit);
    const isItsType =
      unit.isMacro &&
      following?.kind === "call" &&
      !following.isMacro &&
      !/^(?:DECLARE|DEFINE|IMPLEMENT)_/.test(draft.text(first)) &&
      draft.text(following.first) !== place.className;
    const isOwnLine = next.startsLine && following !== undefined && following.kind !== "pointer" && !isItsType;
    const isDetached =
      STARTS_AFRESH.test(next.text) || /\n\s*(?:\n|\/[/*])/.test(gap) || (isOwnLine && next.directives !== undefined);
    const mayBeMacro =
      unit.isMacro || (unit.open === first + 1 && !this.oldStyleBody(unit, readUnits(draft, first, place.limit)));
    const isLone = isDetached || (isOwnLine && mayBeMacro && !ATTRIBUTE_NAME.test(draft.text(first)));
    if (!isLone || /^[{:;=]$/.test(next.text)) {
      return undefined;
    }
    draft.setApart(first, unit.last);
    return unit.last + 1;
  }

  /** Reads `template <...> requires ...`, as often as it stands there. */
  private templateHeads(first: number, limit: number): number {
    const { draft } = this;
    let index = first;
    while (draft.text(index) === "template" && draft.text(index + 1) === "<") {
      const close = draft.closingAngle(index + 1) ?? index + 1;
      draft.fuse(index + 2, close - 1);
      index = this.constraints(close + 1, limit);
    }
    return index;
  }

  private constraints(first: number, limit: number): number {
    const { draft } = this;
    let index = first;
    while (index === first ? draft.text(index) === "requires" : /^(?:&&|\|\|)$/.test(draft.text(index))) {
      const isExpression = draft.text(index + 1) === "requires";
      const operand = isExpression ? draft.find(index, limit, "{") : index + 1;
      index = draft.at(operand).isWord ? (readUnit(draft, operand, limit)?.last ?? operand) + 1 : draft.after(operand);
    }
    draft.blank(first, index - 1);
    return index;
  }

  private declaration(start: number, place: Place, marksPrefix: boolean): number {
    const { draft } = this;
    let first = start;
    const leading = readUnits(draft, start, place.limit);
    const template = leading.findIndex((unit) => draft.text(unit.first) === "template");
    if (template > 0 && leading.slice(0, template).every((unit) => unit.isMacro || unit.kind === "attribute")) {
      first = leading[template]?.first ?? start;
      draft.markPrefix(start, first - 1);
    }
    first = this.templateHeads(first, place.limit);
    if (/^(?:using|concept|namespace)$/.test(draft.text(first)) && draft.at(first + 1).isWord) {
      return this.alias(first, place.limit);
    }
    const units = first === start ? leading : readUnits(draft, first, place.limit);
    const next = (units.at(-1)?.last ?? first - 1) + 1;
    const tag = this.definedTag(units, next);
    const head = cleanHead(draft, tag < 0 ? units : units.slice(0, tag + 1), place.className);
    const lastHidden = units[units.findIndex((unit) => !head.hidden.has(unit)) - 1];
    if (tag >= 0) {
      const stray = units.slice(0, tag).filter((unit) => unit.kind !== "specifier" && unit.kind !== "tag");
      stray.map((unit) => draft.blank(unit.first, unit.last));
      const prefix = units[units.findIndex((unit) => !stray.includes(unit)) - 1];
      if (prefix && marksPrefix && first === start) {
        this.markPrefix(units.slice(0, units.indexOf(prefix) + 1));
      }
      return this.typeDefinition(units, tag, next, place.limit);
    }
    if (lastHidden && marksPrefix && first === start) {
      this.markPrefix(units.slice(0, units.indexOf(lastHidden) + 1));
    }
    const { name } = head;
    if (name?.kind === "call" && name.open !== undefined && !head.hasType) {
      if (draft.text(next) === "{") {
        draft.fuse(name.open + 1, name.last - 1);
      } else if (first === start && /^[;=]$/.test(draft.text(next))) {
        return place.isLocal ? this.localMacro(first, place) : this.setApartStatement(first, place);
      }
    }
    if (name?.kind === "call" && name.open !== undefined && place.isLocal) {
      this.expression(name.open, name.last + 1);
    }
    if (!name && head.hasType && draft.text(next) === ":") {
      // A bit field without a name.
      draft.blank(next, draft.find(next, place.limit, ";") - 1);
    }
    return this.rest(this.oldStyleBody(name, units) ?? next, place.limit, name?.open !== undefined);
  }

  /** Only the macros below the last one that may stand on its own join the range, which edits replace. */
  private markPrefix(units: readonly Unit[]): void {
    const { draft } = this;
    const isLone = (unit: Unit): boolean =>
      unit.kind !== "attribute" && draft.at(unit.last + 1).startsLine && !ATTRIBUTE_NAME.test(draft.text(unit.first));
    const [first] = units.slice(units.findLastIndex(isLone) + 1);
    if (first) {
      draft.markPrefix(first.first, (units.at(-1) ?? first).last);
    }
  }

  /** Hides the declarations in `int main(argc) int argc; {`, and gives the brace. */
  private oldStyleBody(name: Unit | undefined, units: readonly Unit[]): number | undefined {
    const { draft } = this;
    const declares =
      name && units.some((unit) => unit.first > name.last && !unit.isMacro && /name|primitive/.test(unit.kind));
    if (!declares || name.open === undefined || !listsOnlyNames(draft, name.open)) {
      return undefined;
    }
    const brace = draft.find(name.last + 1, name.last + MAX_OLD_STYLE_TOKENS, "{");
    if (draft.text(brace - 1) + draft.text(brace) !== ";{") {
      return undefined;
    }
    draft.blank(name.last + 1, brace - 1);
    return brace;
  }

  private localMacro(first: number, place: Place): number {
    const end = this.draft.find(first, place.limit, ";");
    this.draft.fuse(first, end - 1);
    return end + 1;
  }

  private alias(first: number, limit: number): number {
    const { draft } = this;
    const end = draft.find(first, limit, ";");
    const equals = draft.find(first, end, "=");
    if (equals < end && draft.text(equals - 1) !== "operator") {
      draft.blank(first + 2, equals - 1);
      const units = readUnits(draft, equals + 1, end);
      const isPlain = units.at(-1)?.last === end - 1 && units.filter((unit) => unit.kind !== "pointer").length === 1;
      if (!isPlain || units[0]?.kind === "call") {
        draft.fuse(equals + 1, end - 1);
      }
    } else {
      readUnits(draft, first + 1, end);
      draft.blank(first + 1, draft.text(first + 1) === "typename" ? first + 1 : first);
      draft.blank(draft.text(end - 1) === "..." ? end - 1 : end, end - 1);
    }
    return end + 1;
  }

  /** The position of the keyword, if the units are the head of a class, struct, union or enum with a body. */
  private definedTag(units: readonly Unit[], next: number): number {
    const { draft } = this;
    const tag = units.findLastIndex((unit) => unit.kind === "tag");
    const after = units.slice(tag + 1);
    const isFunction =
      after.some((unit) => unit.kind === "pointer" || unit.kind === "group") ||
      (after.at(-1)?.kind === "call" && after.length > 1) ||
      after.some((unit) => unit.kind === "call" && !unit.isMacro);
    const isBitField = /^\d/.test(draft.text(next + 1)) && draft.text(next) === ":";
    const isForward = draft.text(next) === ";" && draft.text(units[tag]?.first ?? next) === "class";
    return !isFunction && !isBitField && (isForward || /^[{:]$/.test(draft.text(next))) ? tag : -1;
  }

  private typeDefinition(units: readonly Unit[], tag: number, next: number, limit: number): number {
    const { draft } = this;
    const name = cleanTypeHead(draft, units.slice(tag + 1));
    let open = next;
    while (open < limit && !/^[{;]$/.test(draft.text(open))) {
      const base = readUnit(draft, open, limit);
      if (base?.kind === "call") {
        draft.fuse(base.first, base.last);
      }
      open = base ? base.last + 1 : draft.after(open);
    }
    if (draft.text(open) !== "{") {
      return open + 1;
    }
    const isEnum = units.some((unit) => draft.text(unit.first) === "enum");
    draft.blank(isEnum ? next : open, open - 1);
    const after = isEnum ? this.enumerators(open) : this.body(open, name ?? "");
    const declarators = readUnits(draft, after, limit);
    const names = declarators.filter(
      (unit) => unit.kind === "name" && !/^__(?:packed|\w*aligned)/.test(draft.text(unit.first)),
    );
    const declared = names.find((unit) => !unit.isMacro) ?? names.at(-1);
    for (const unit of declarators.filter((unit) => unit !== declared && (unit.isMacro || unit.kind === "attribute"))) {
      draft.blank(unit.first, unit.last);
    }
    return this.rest(after, limit, false);
  }

  /** Hides the macros that follow a member's name, and those that stand for whole lists of members. */
  private enumerators(open: number): number {
    const { draft } = this;
    const close = draft.after(open) - 1;
    for (let first = open + 1; first < close; ) {
      if (draft.text(first + 1) === "(") {
        const after = draft.after(first + 1);
        const last = draft.text(after) === "," ? after : after - 1;
        draft.blank(first, last);
        first = last + 1;
        continue;
      }
      const end = draft.find(first, close, ",");
      const equals = draft.find(first, end, "=");
      draft.blank(first + 1, equals - 1);
      this.expression(equals, end);
      first = end + 1;
    }
    return close + 1;
  }

  /** Reads on to the semicolon, or through the function's body. */
  private rest(from: number, limit: number, isFunction: boolean): number {
    const { draft } = this;
    let isInInitializers = false;
    let index = from;
    while (index < limit && draft.text(index) !== ";") {
      const text = draft.text(index);
      const before = draft.at(index - 1);
      if (text === "=" && !isFunction) {
        const end = draft.find(index, limit, ";");
        this.expression(index, end);
        return end + 1;
      }
      if (text === "=" && draft.text(index + 1) === "delete") {
        draft.blank(index, draft.find(index, limit, ";") - 1);
      }
      const initializes = isFunction
        ? isInInitializers && (before.isWord || before.text === ">")
        : before.text !== ";" && (before.isWord || index === from);
      if (text === "{" && !initializes) {
        return draft.after(index) > index + 1 ? this.block(index) : draft.nextUnindented(index);
      }
      isInInitializers ||= text === ":";
      if (text === "requires") {
        index = this.constraints(index, limit);
      } else if (text === "->" || (text === "[" && draft.at(draft.after(index)).isWord)) {
        const units = readUnits(draft, draft.after(index), limit);
        const type = text === "->" ? units.find((unit) => unit.kind !== "specifier") : undefined;
        units
          .filter((unit) => unit !== type && (unit.isMacro || unit.kind === "attribute"))
          .map((unit) => draft.blank(unit.first, unit.last));
        index = (units.at(-1)?.last ?? index) + 1;
      } else {
        this.expression(index, draft.after(index));
        index = (readTemplateArguments(draft, index) ?? draft.after(index) - 1) + 1;
      }
    }
    return Math.min(index + 1, limit);
  }
}
