/**
 * The tokens of a file, and the copy of its text that the grammar will get.
 *
 * Every rewrite keeps all offsets, so a node still quotes what the file really says. Ranges of tokens are inclusive.
 */

import { skippedBranches } from "./conditionals.ts";
import { type Directive, pairBrackets, type Token, tokenize } from "./tokens.ts";

const DEFINE_HEAD = /^#\s*define\s+[\w$]+(?:\([\w\s,.]*\))?/;
const INCLUDE = /^#\s*(?:include|import)\s*(?:"[^"\n]+"|<[^>\n]+>)$/;
const RAW_STRING = /^\w*R"([^\s()\\]*)\([\s\S]*\)\1"$/;
const FILLER = "x";
/** A `<` that is not closed within this many tokens is taken for a comparison. */
const MAX_TEMPLATE_TOKENS = 1000;

export class Draft {
  readonly source: string;
  readonly tokens: Token[] = [];
  private readonly copy: Buffer;

  constructor(source: string) {
    this.source = source;
    this.copy = Buffer.from(source, "utf16le");
    const { tokens, directives } = tokenize(source);
    const skipped = skippedBranches(source, tokens, directives);
    let nextSkipped = 0;
    let skippedUntil = 0;
    const isRead = (offset: number): boolean => {
      for (let span = skipped[nextSkipped]; span && span.start <= offset; span = skipped[++nextSkipped]) {
        this.fill(Math.max(span.start, skippedUntil), span.end, " ");
        skippedUntil = Math.max(skippedUntil, span.end);
      }
      return offset >= skippedUntil;
    };
    let nextDirective = 0;
    let waiting: Directive[] | undefined;
    for (const token of tokens) {
      for (let next = directives[nextDirective]; next && next.start < token.start; next = directives[++nextDirective]) {
        this.fill(next.start, next.end, " ");
        if (isRead(next.start)) {
          waiting ??= [];
          waiting.push(next);
        }
      }
      if (isRead(token.start)) {
        token.directives = waiting;
        waiting = undefined;
        this.tokens.push(token);
        this.simplifyRawString(token);
      }
    }
    pairBrackets(this.tokens);
  }

  toString(): string {
    // A directive needs its newline, also on the last line.
    return this.copy.toString("utf16le") + (this.source.endsWith("\n") ? "" : "\n");
  }

  at(index: number): Token {
    return this.tokens[index] ?? (this.tokens.at(-1) as Token);
  }

  text(index: number): string {
    return this.at(index).text;
  }

  /** The index after a token, or after the bracket that closes it. */
  after(index: number): number {
    return Math.max(index, this.at(index).last) + 1;
  }

  /** The first token from `from` on, outside brackets, that is one of `texts`; or `limit`. */
  find(from: number, limit: number, ...texts: string[]): number {
    let index = from;
    while (index < limit && !texts.includes(this.text(index))) {
      index = this.after(index);
    }
    return Math.min(index, limit);
  }

  /** Where a body that was never closed most likely ends. */
  nextUnindented(from: number): number {
    let index = from + 1;
    while (index < this.tokens.length - 1 && this.source[this.at(index).start - 1] !== "\n") {
      index++;
    }
    return index;
  }

  /** The `>` that closes a list of template arguments, if one starts at `open`. */
  closingAngle(open: number): number | undefined {
    let depth = 0;
    for (let index = open; index < open + MAX_TEMPLATE_TOKENS; index = this.after(index)) {
      const { text, start, end } = this.at(index);
      const isComparison = index > open && this.source[start - 1] === " " && this.source[end] === " ";
      depth += Number(text === "<" && !isComparison) - Number(text === ">" && this.source[end] !== "=");
      if (depth === 0 || text === "" || ";)]}".includes(text)) {
        return text === ">" && index > open ? index : undefined;
      }
    }
    return undefined;
  }

  blank(first: number, last = first): void {
    if (first <= last) {
      this.fill(this.at(first).start, this.at(last).end, " ");
    }
  }

  /** Puts a shorter text in place of a token. */
  replace(index: number, text: string): void {
    this.blank(index);
    this.put(this.at(index).start, text);
  }

  /** Makes the tokens one identifier. */
  fuse(first: number, last: number): void {
    if (first <= last) {
      this.fill(this.at(first).start, this.at(last).end, FILLER);
    }
  }

  /** Ends a statement or an entry in the white space after a token. */
  terminate(index: number, mark = ";"): void {
    if (/\s/.test(this.source.charAt(this.at(index).end))) {
      this.put(this.at(index).end, mark);
    }
  }

  /** Makes a macro that stands on its own an unknown directive with an argument. */
  setApart(first: number, last: number): void {
    this.disguise(this.at(first).start, this.at(last).end, `#${FILLER} ${FILLER}`);
  }

  /** Makes the macros that open a declaration an unknown directive without an argument, for its range to take in. */
  markPrefix(first: number, last: number): void {
    this.disguise(this.at(first).start, this.at(last).end, `#${FILLER}`);
  }

  /** Brings back the directives before a token, where the grammar allows them. Bodies also show their conditions. */
  restoreDirectives(index: number, isInBody: boolean): void {
    for (const { name, start, end } of this.at(index).directives ?? []) {
      const text = this.source.slice(start, end);
      const head = (name === "define" ? DEFINE_HEAD : INCLUDE).exec(text)?.[0];
      if (head) {
        const valueStart = end - text.slice(head.length).trimStart().length;
        this.put(
          start,
          head.replace(/\n|(?<=\w)\.\.\./g, (found) => " ".repeat(found.length)),
        );
        this.fill(valueStart, end, FILLER);
        if (this.source[end] !== "/") {
          this.put(end, "\n");
        } else if (valueStart < end) {
          this.put(end - 1, "\n");
        }
      } else if (isInBody && /^(?:if|el|endif)/.test(name)) {
        this.disguise(start, end, `#${FILLER} ${FILLER}`);
      }
    }
  }

  /** The C grammar has no raw strings, and that of C++ fails on the longest delimiters, so each becomes a plain string. */
  private simplifyRawString({ text, start, end }: Token): void {
    if (text.endsWith('"') && RAW_STRING.test(text)) {
      this.fill(start, end, FILLER);
      this.put(start, '"');
      this.put(end - 1, '"');
    }
  }

  private disguise(start: number, end: number, head: string): void {
    const fits = end - start > head.length;
    this.fill(start, end, fits ? FILLER : " ");
    if (fits) {
      this.put(start, head);
      this.put(end - 1, "\n");
    }
  }

  private put(offset: number, text: string): void {
    this.copy.write(text, offset * 2, "utf16le");
  }

  private fill(start: number, end: number, character: string): void {
    if (start < end) {
      this.copy.fill(character, start * 2, end * 2, "utf16le");
    }
  }
}
