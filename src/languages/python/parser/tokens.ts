/** Splits Python into tokens, with indentation and the fields of f-strings made explicit. */

import type { Span } from "#core/model";
import { words } from "../../rules.ts";
import { endOfLine, matchAt, skip } from "../../scanning.ts";

/** The text is not Python as this parser knows it. It may well be valid. */
export class Declined extends Error {}

const KEYWORDS = words(`False None True and as assert async await break class continue def del elif else except finally
  for from global if import in is lambda nonlocal not or pass raise return try while with yield`);
/** Longest first, so that `**=` is not read as `*`. */
const OPERATORS = words(`**= //= >>= <<= ... ** // >> << <= >= == != -> := += -= *= /= %= &= |= ^= @=
  ( ) [ ] { } , : . ; @ = + - * / % & | ^ ~ < >`);

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const SPELLINGS = ASCII.map((first) => [...KEYWORDS, ...OPERATORS].filter((spelling) => spelling.startsWith(first)));
const IS_NAME_PART = Uint8Array.from(ASCII, (character) => Number(/\w/.test(character)));

const NAME = /[\p{ID_Start}_]\p{ID_Continue}*/uy;
const NUMBER =
  /(?:0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|(?:\d(?:_?\d)*(?:\.(?:\d(?:_?\d)*)?)?|\.\d(?:_?\d)*)(?:e[-+]?\d(?:_?\d)*)?j?)(?!\w)/iy;
const STRING_PREFIX = /^(?:[rubft]|r[bft]|[bft]r)$/i;
/** A newline that follows no backslash, or two. The rare string with three is left to the grammar. */
const LINE_BREAK = /(?:[^\\]|\\\\)\n/;
const NAMED_ESCAPE = /\\N\{[\w -]+\}/y;
const CONVERSION = /![rsa]\s*/y;
const FIELD_END = /[}:]|!(?!=)/y;

/**
 * Holds the tokens of one logical line at a time, one row each.
 *
 * A keyword's or an operator's kind is its text. The other kinds are `name`, `number`, `string`, `f-start`, `f-end`,
 * `newline`, `indent`, `dedent` and `end`. An f-string's fields stand in braces between its two ends.
 */
export class Tokenizer {
  readonly kinds: string[] = [];
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  /** Rows beyond this are left over from longer lines. */
  count = 0;
  readonly comments: Span[] = [];
  readonly text: string;
  private readonly indents = [""];
  private at = 0;
  private openBrackets = 0;

  constructor(text: string) {
    this.text = text;
  }

  nextLine(): void {
    const { text } = this;
    this.count = 0;
    while (this.count === 0 && this.at < text.length) {
      const lineStart = this.at;
      this.skipSpaces();
      const first = text[this.at];
      if (first === "#") {
        this.comment();
      } else if (first !== "\n" && first !== undefined) {
        this.logicalLine(text.slice(lineStart, this.at));
      }
      this.at++;
    }
    if (this.count === 0) {
      this.indentTo("");
      this.add("end", this.at);
    }
  }

  private logicalLine(indent: string): void {
    if (this.text[this.at] === "\\") {
      throw new Declined();
    }
    this.indentTo(indent);
    while (this.skipToToken()) {
      this.token();
    }
    this.add("newline", this.at);
  }

  private indentTo(indent: string): void {
    const { indents } = this;
    const current = indents[indents.length - 1] as string;
    if (indent === current) {
      return;
    }
    if (indent.startsWith(current)) {
      indents.push(indent);
      this.add("indent", this.at);
      return;
    }
    const level = indents.indexOf(indent);
    if (level < 0) {
      throw new Declined();
    }
    while (indents.length > level + 1) {
      indents.pop();
      this.add("dedent", this.at);
    }
  }

  /** False at the end of the logical line. */
  private skipToToken(): boolean {
    const { text } = this;
    for (this.skipSpaces(); this.at < text.length; this.skipSpaces()) {
      const next = text[this.at];
      if (next === "#") {
        this.comment();
      } else if (next === "\\" && text[this.at + 1] === "\n" && this.at + 2 < text.length) {
        this.at += 2;
      } else if (next === "\n" && this.openBrackets > 0) {
        this.at++;
      } else {
        return next !== "\n";
      }
    }
    return false;
  }

  private skipSpaces(): void {
    const { text } = this;
    let { at } = this;
    while (at < text.length && (text[at] === " " || text[at] === "\t")) {
      at++;
    }
    this.at = at;
  }

  private comment(): void {
    const start = this.at;
    this.at = endOfLine(this.text, start);
    this.comments.push({ start, end: this.at });
  }

  private token(): void {
    const { text, at } = this;
    const code = text.charCodeAt(at);
    if (isDigit(code) || (text[at] === "." && isDigit(text.charCodeAt(at + 1)))) {
      this.addMatch("number", NUMBER);
    } else if (code >= ASCII.length || IS_NAME_PART[code]) {
      this.word();
    } else if (isQuote(text[at])) {
      this.string(at);
    } else {
      this.operator(code);
    }
  }

  private word(): void {
    const { text, at } = this;
    let end = at;
    while (end < text.length && IS_NAME_PART[text.charCodeAt(end)] === 1) {
      end++;
    }
    if (end < text.length && text.charCodeAt(end) >= ASCII.length) {
      this.addMatch("name", NAME);
    } else if (isQuote(text[end]) && STRING_PREFIX.test(text.slice(at, end))) {
      this.string(end);
    } else {
      this.add(keywordAt(text, at, end) ?? "name", end);
    }
  }

  private operator(code: number): void {
    for (const operator of SPELLINGS[code] as string[]) {
      if (continuesAs(operator, this.text, this.at)) {
        if (operator === "(" || operator === "[" || operator === "{") {
          this.openBrackets++;
        } else if (operator === ")" || operator === "]" || operator === "}") {
          this.openBrackets--;
        }
        this.add(operator, this.at + operator.length);
        return;
      }
    }
    throw new Declined();
  }

  private string(quoteStart: number): void {
    const { text } = this;
    const mark = text[quoteStart] as string;
    const isTriple = text[quoteStart + 1] === mark && text[quoteStart + 2] === mark;
    const quote = isTriple ? text.slice(quoteStart, quoteStart + 3) : mark;
    const prefix = text.slice(this.at, quoteStart);
    if (prefix !== "" && /[ft]/i.test(prefix)) {
      this.add("f-start", quoteStart + quote.length);
      this.formattedText(quote, /r/i.test(prefix), false);
      this.add("f-end", this.at + quote.length);
      return;
    }
    let end = text.indexOf(quote, quoteStart + quote.length);
    while (end >= 0 && isEscaped(text, end)) {
      end = text.indexOf(quote, end + 1);
    }
    if (end < 0 || (!isTriple && LINE_BREAK.test(text.slice(quoteStart, end)))) {
      throw new Declined();
    }
    this.add("string", end + quote.length);
  }

  /** Reads up to the closing quote, or in a field's format specification up to its closing brace. */
  private formattedText(quote: string, isRaw: boolean, isSpecification: boolean): void {
    const { text } = this;
    while (!text.startsWith(isSpecification ? "}" : quote, this.at)) {
      const next = text[this.at];
      const following = text[this.at + 1];
      if (next === "\\") {
        const escapeEnd = this.at + (following === "{" || following === "}" ? 1 : 2);
        this.at = Math.max(escapeEnd, isRaw ? 0 : skip(NAMED_ESCAPE, text, this.at));
      } else if ((next === "{" || next === "}") && following === next && !isSpecification) {
        this.at += 2;
      } else if (next === "{") {
        this.field(quote, isRaw);
      } else if (!next || next === "}" || (next === "\n" && quote.length === 1) || text.startsWith(quote, this.at)) {
        throw new Declined();
      } else {
        this.at++;
      }
    }
  }

  private field(quote: string, isRaw: boolean): void {
    const depth = ++this.openBrackets;
    this.add("{", this.at + 1);
    while (this.skipToToken() && !(this.openBrackets === depth && matchAt(FIELD_END, this.text, this.at))) {
      this.token();
    }
    this.openBrackets--;
    this.add("}", this.at);
    this.at = skip(CONVERSION, this.text, this.at);
    if (this.text[this.at] === ":") {
      this.at++;
      this.formattedText(quote, isRaw, true);
    }
    if (this.text[this.at++] !== "}") {
      throw new Declined();
    }
  }

  private addMatch(kind: string, pattern: RegExp): void {
    const end = skip(pattern, this.text, this.at);
    if (end === this.at) {
      throw new Declined();
    }
    this.add(kind, end);
  }

  private add(kind: string, end: number): void {
    const row = this.count++;
    this.kinds[row] = kind;
    this.starts[row] = this.at;
    this.ends[row] = end;
    this.at = end;
  }
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function isQuote(character: string | undefined): boolean {
  return character === '"' || character === "'";
}

function isEscaped(text: string, at: number): boolean {
  let first = at;
  while (text[first - 1] === "\\") {
    first--;
  }
  return (at - first) % 2 === 1;
}

/** Like `startsWith` for a spelling whose first character is known to fit, and much faster for so short a one. */
function continuesAs(spelling: string, text: string, start: number): boolean {
  let length = 1;
  while (length < spelling.length && spelling[length] === text[start + length]) {
    length++;
  }
  return length === spelling.length;
}

function keywordAt(text: string, start: number, end: number): string | undefined {
  for (const keyword of SPELLINGS[text.charCodeAt(start)] as string[]) {
    if (keyword.length === end - start && continuesAs(keyword, text, start)) {
      return keyword;
    }
  }
  return undefined;
}
