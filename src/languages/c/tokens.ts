/** Splits C and C++ into the tokens that the preprocessor would see. */

import type { Span } from "#core/model";
import { skip } from "../scanning.ts";

export interface Token extends Span {
  text: string;
  isWord: boolean;
  startsLine: boolean;
  /** For an opening bracket, the index of the one that closes it. For any other token, its own index. */
  last: number;
  /** The directives that stand between it and the token before. */
  directives: Directive[] | undefined;
}

/** Its end leaves out a trailing comment. */
export interface Directive extends Span {
  name: string;
  /** How many tokens come before it. */
  position: number;
}

const COMMENT = String.raw`\/\/(?:\\\n|.)*|\/\*[^]*?(?:\*\/|$)`;
const RAW_STRING = String.raw`(?:u8|[uUL])?R"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)`;
const LITERAL = String.raw`(?:u8|[uUL])?(?:"(?:\\[^]|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){1,12}')|\.?\d(?:'?[\w.])*`;
const SKIPPED = new RegExp(String.raw`${COMMENT}|\\\n`, "y");
const WORD = /[A-Za-z_$\xaa-\uffff][\w$\xaa-\uffff]*/y;
const OTHER = new RegExp(String.raw`${RAW_STRING}|${LITERAL}|::|->|\.\.\.|&&|\|\||<<|[<=!]=`, "y");
const NEWLINE = 10;
const SPACE = 32;
const NO_BREAK_SPACE = 160;
const OPENERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{" };

/** The last token is empty, and stands for the end of the text. */
export function tokenize(source: string): { tokens: Token[]; directives: Directive[] } {
  const tokens: Token[] = [];
  const directives: Directive[] = [];
  let directive: Directive | undefined;
  let startsLine = true;
  for (let start = 0, end = 0; start < source.length; start = end) {
    const code = source.charCodeAt(start);
    end = start + 1;
    if (code === NEWLINE) {
      directive = undefined;
      startsLine = true;
    }
    if (code <= SPACE || code === NO_BREAK_SPACE) {
      continue;
    }
    const character = source[start];
    const skippedEnd = character === "/" || character === "\\" ? skip(SKIPPED, source, start) : start;
    if (skippedEnd > start) {
      end = skippedEnd;
      continue;
    }
    const otherEnd = skip(OTHER, source, start);
    const wordEnd = otherEnd === start ? skip(WORD, source, start) : start;
    end = Math.max(otherEnd, wordEnd, end);
    if (directive) {
      directive.name ||= source.slice(start, end);
      directive.end = end;
    } else if (character === "#" && startsLine) {
      directive = { start, end, name: "", position: tokens.length };
      directives.push(directive);
    } else {
      const text = source.slice(start, end);
      tokens.push({ text, start, end, isWord: wordEnd > start, startsLine, last: 0, directives: undefined });
    }
    startsLine = false;
  }
  const end = source.length;
  tokens.push({ text: "", start: end, end, isWord: false, startsLine: true, last: 0, directives: undefined });
  return { tokens, directives };
}

export function bracketStep(text: string): number {
  return Number(text === "(" || text === "[" || text === "{") - Number(text === ")" || text === "]" || text === "}");
}

/** A bracket that nothing closes stays a token of its own. */
export function pairBrackets(tokens: readonly Token[]): void {
  const open: Token[] = [];
  tokens.forEach((token, index) => {
    token.last = index;
    const step = bracketStep(token.text);
    if (step > 0) {
      open.push(token);
    } else if (step < 0) {
      while (token.text === "}" && open.length > 0 && open.at(-1)?.text !== "{") {
        open.pop();
      }
      const opener = open.at(-1);
      if (opener && opener.text === OPENERS[token.text]) {
        opener.last = index;
        open.pop();
      }
    }
  });
}
