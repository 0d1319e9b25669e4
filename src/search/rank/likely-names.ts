/**
 * Guesses from the layout of code, in any language, which names it defines: those at the start of a line that is not
 * indented or that opens a block. The guess only chooses files to parse, so it may err on the generous side.
 */

import type { Span } from "#core/model";
import { plainView, WORD_BYTES } from "./distinct-words.ts";

/** A table of constants may have a million lines. A rare name further down is still found in the file's body. */
const MAX_NAMES = 2000;
/** Leaves room for a method in a class in a namespace. */
const MAX_INDENTATION = 8;
const MAX_LEAD_LENGTH = 200;

const byteOf = (character: string): number => character.charCodeAt(0);
const NEWLINE = byteOf("\n");
const SPACE = byteOf(" ");
const TAB = byteOf("\t");
const HASH = byteOf("#");
const DOT = byteOf(".");
const STAR = byteOf("*");
const COLON = byteOf(":");
const SEMICOLON = byteOf(";");
const EQUALS = byteOf("=");
const ZERO = byteOf("0");
const NINE = byteOf("9");
const BRACE = byteOf("{");
const OPEN_ROUND = byteOf("(");
const CLOSE_ROUND = byteOf(")");
const OPEN_ANGLE = byteOf("<");
const CLOSE_ANGLE = byteOf(">");
/** What types and qualified names have between their words. */
const BETWEEN_WORDS = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(" \t*&.[]$".includes(String.fromCharCode(byte))),
);

/** Ranges of UTF-8 text with LF line endings. Each holds one name, or a few words among which is the name. */
export function likelyNames(utf8: Uint8Array): Span[] {
  const bytes = plainView(utf8);
  const names: Span[] = [];
  let start = skipEmptyLines(bytes, 0);
  let first = skipBlanks(bytes, start);
  while (first < bytes.length && names.length < MAX_NAMES) {
    const nextStart = skipEmptyLines(bytes, (bytes.indexOf(NEWLINE, first) + 1 || bytes.length) | 0);
    const nextFirst = skipBlanks(bytes, nextStart);
    const indentation = first - start;
    const opensBlock = nextFirst - nextStart > indentation || byteAt(bytes, nextFirst) === BRACE;
    const mayDefine = indentation === 0 || (opensBlock && indentation <= MAX_INDENTATION);
    const name = mayDefine ? nameIn(bytes, first, indentation > 0) : undefined;
    if (name) {
      names.push(name);
    }
    start = nextStart;
    first = nextFirst;
  }
  return names;
}

/** Reads the words that lead a line. Before `(` or `=` the last is the name, and otherwise any of them may be. */
function nameIn(bytes: Uint8Array, lineStart: number, isIndented: boolean): Span | undefined {
  const start = byteAt(bytes, lineStart) === HASH ? lineStart + 1 : lineStart;
  if (!startsName(byteAt(bytes, start))) {
    return undefined;
  }
  const limit = start + MAX_LEAD_LENGTH;
  let lastStart = start;
  let lastEnd = start;
  let hasDot = false;
  let hasStar = false;
  let at = start;
  while (at < limit) {
    const byte = byteAt(bytes, at);
    if (startsName(byte)) {
      lastStart = at;
      lastEnd = endOfWord(bytes, at);
      at = lastEnd;
      continue;
    }
    const next = skipFiller(bytes, at, lastStart === start, limit);
    if (next === at) {
      break;
    }
    hasDot ||= byte === DOT;
    hasStar ||= byte === STAR;
    at = next;
  }
  const sign = byteAt(bytes, at);
  if (sign === OPEN_ROUND || sign === EQUALS) {
    // A dot makes it the use of a member, except at the top level, as in `Cart.total = function`.
    return hasDot && isIndented ? undefined : { start: lastStart, end: lastEnd };
  }
  // These are imports, announcements such as `struct task;`, and parameters on a line of their own.
  const isMereUse = hasDot || hasStar || sign === SEMICOLON || sign === CLOSE_ROUND;
  return isMereUse ? undefined : { start, end: lastEnd };
}

/** Steps over what may stand between the words: a sign, type arguments, or a bracketed group after the first. */
function skipFiller(bytes: Uint8Array, at: number, followsFirstWord: boolean, limit: number): number {
  const byte = byteAt(bytes, at);
  if (BETWEEN_WORDS[byte] === 1) {
    return at + 1;
  }
  if (byte === COLON && byteAt(bytes, at + 1) === COLON) {
    return at + 2;
  }
  if (byte === OPEN_ANGLE) {
    return endOfGroup(bytes, at, CLOSE_ANGLE, limit);
  }
  if (byte === OPEN_ROUND && followsFirstWord) {
    const end = endOfGroup(bytes, at, CLOSE_ROUND, limit);
    return byteAt(bytes, end) === SPACE && startsName(byteAt(bytes, end + 1)) ? end : at;
  }
  return at;
}

/** The offset after the bracket that closes the one at `start`, or `start` if none does on its line. */
function endOfGroup(bytes: Uint8Array, start: number, closer: number, limit: number): number {
  let depth = 0;
  for (let at = start; at < limit && byteAt(bytes, at) !== NEWLINE; at++) {
    depth += Number(bytes[at] === bytes[start]) - Number(bytes[at] === closer);
    if (depth === 0) {
      return at + 1;
    }
  }
  return start;
}

function startsName(byte: number): boolean {
  return WORD_BYTES[byte] === 1 && (byte < ZERO || byte > NINE);
}

function endOfWord(bytes: Uint8Array, from: number): number {
  let at = from;
  while (WORD_BYTES[byteAt(bytes, at)] === 1) {
    at++;
  }
  return at;
}

function skipEmptyLines(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && bytes[at] === NEWLINE) {
    at++;
  }
  return at;
}

function skipBlanks(bytes: Uint8Array, from: number): number {
  let at = from;
  while (byteAt(bytes, at) === SPACE || byteAt(bytes, at) === TAB) {
    at++;
  }
  return at;
}

/** The text reads as if line endings followed it, because reading beyond an array makes the compiled code slower. */
function byteAt(bytes: Uint8Array, at: number): number {
  return at < bytes.length ? (bytes[at] as number) | 0 : NEWLINE;
}
