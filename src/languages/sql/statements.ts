/** Groups SQL tokens into statements, and keeps those that define something. */

import type { Span } from "#core/model";
import type { Lexer, Token } from "./tokens.ts";

export interface Statement extends Span {
  /** Without the terminator. */
  tokens: Token[];
}

const KEPT = new Set(["CREATE", "ALTER", "COPY"]);
const ROUTINES = new Set(["TRIGGER", "FUNCTION", "PROCEDURE", "EVENT"]);
/** `END` closes these too, but their opening words also have other uses and are not counted. */
const UNCOUNTED_BLOCKS = new Set(["IF", "LOOP", "WHILE", "REPEAT"]);

/** Follows the parentheses, and the blocks of a routine, inside which a `;` ends nothing. */
class Nesting {
  parentheses = 0;
  blocks = 0;
  private isRoutine = false;
  private isPastHeader = false;
  private previous = "";

  add({ key }: Token): void {
    const { previous } = this;
    this.parentheses += Number(key === "(") - Number(key === ")");
    this.isPastHeader ||= key === "(" || key === "AS";
    this.isRoutine ||= !this.isPastHeader && ROUTINES.has(key);
    this.previous = previous === "." ? "" : key;
    if (!this.isRoutine || this.parentheses > 0 || previous === ".") {
      return;
    }
    if (previous === "END" ? UNCOUNTED_BLOCKS.has(key) : key === "BEGIN" || key === "CASE") {
      this.blocks++;
    } else if (key === "END") {
      this.blocks--;
    }
  }
}

export function* statementsOf(lexer: Lexer, text: string): Generator<Statement> {
  let token = lexer.next();
  while (token) {
    const statement: Statement = { start: token.start, end: token.start, tokens: [] };
    const { tokens } = statement;
    const nesting = new Nesting();
    let isKept = true;
    let isEnded = false;
    for (; token; token = lexer.next()) {
      const isInBody = nesting.blocks > 0 || lexer.hasOwnDelimiter;
      // A new definition at the margin shows that the statement before it was left unfinished.
      if (token.key === "CREATE" && text[token.start - 1] === "\n" && tokens.length > 0 && !isInBody) {
        break;
      }
      statement.end = token.end > token.start ? token.end : statement.end;
      isEnded = token.kind === "end" || (token.key === ";" && !isInBody && (!isKept || nesting.parentheses <= 0));
      if (isEnded) {
        break;
      }
      if (token.kind !== "wrapper" && isKept) {
        tokens.push(token);
        isKept = KEPT.has(tokens[0]?.key ?? "");
      }
      nesting.add(token);
    }
    if (isKept && (nesting.parentheses !== 0 || nesting.blocks > 0)) {
      lexer.problems.push({ start: statement.start, end: statement.end });
    }
    if (tokens[0]?.key === "COPY" && tokens.some(({ key }) => key === "STDIN")) {
      lexer.skipCopyData();
    } else if (isKept) {
      yield statement;
    }
    token = isEnded ? lexer.next() : token;
  }
}
