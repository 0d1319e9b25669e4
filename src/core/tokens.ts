/**
 * Estimates how many tokens a text costs, without carrying a tokenizer.
 *
 * It cuts the text roughly where byte-pair tokenizers do, and prices each piece. The prices lean high, so that a
 * reply stays inside its budget with both the cl100k and the o200k vocabulary; tests hold it against both.
 */

import { COMMON_IDEOGRAPHS } from "./common-ideographs.ts";

const PIECE = 1;
const LETTERS_IN_FIRST_TOKEN = 6;
const FURTHER_LETTER = 0.2;
const FURTHER_CAPITAL = 0.3;
const FURTHER_DIGIT = 0.34;
const FURTHER_PUNCTUATION = 0.4;
/** A single mark often fuses with the word after it, as in `.name` or `_id`. */
const WORD_AFTER_MARK = 0.45;
/** Runs of consonants are rare in a vocabulary, as in hashes and abbreviations. */
const CONSONANT_PILE = 0.25;
/** So are letters that switch case, or mix with digits, every character or two. */
const JUMBLE = 0.45;
const LATIN_OR_CYRILLIC = 0.7;
/** Greek, Hebrew and Arabic, of which the vocabularies hold little more than single letters. */
const TWO_BYTE_CHARACTER = 1.1;
/** All but the common ideographs fall into two or three tokens, so Traditional Chinese costs half as much again as Simplified. */
const RARE_IDEOGRAPH = 2.3;
const THREE_BYTE_CHARACTER = 1.4;
const SURROGATE = 1.5;
const MAX_CHARACTERS_PER_TOKEN = 4.4;
const SHRINK_FACTOR = 0.9;

enum Kind {
  Lower,
  Upper,
  Digit,
  Space,
  Newline,
  Mark,
  Other,
}

function kindOf(unit: number): Kind {
  const character = String.fromCharCode(unit);
  const kinds: [RegExp, Kind][] = [
    [/[a-z]/, Kind.Lower],
    [/[A-Z]/, Kind.Upper],
    [/\d/, Kind.Digit],
    [/\n/, Kind.Newline],
    [/\s/, Kind.Space],
  ];
  return kinds.find(([pattern]) => pattern.test(character))?.[1] ?? Kind.Mark;
}

const ASCII_KINDS = Uint8Array.from({ length: 128 }, (_, unit) => kindOf(unit));
const IS_VOWEL = Uint8Array.from({ length: 128 }, (_, unit) => Number(/[aeiouy]/i.test(String.fromCharCode(unit))));

function wideCost(unit: number): number {
  if (unit < 0x370 || (unit >= 0x400 && unit < 0x530)) {
    return LATIN_OR_CYRILLIC;
  }
  if (unit < 0x800) {
    return TWO_BYTE_CHARACTER;
  }
  if (unit >= 0x3400 && unit < 0xa000) {
    return COMMON_IDEOGRAPHS.includes(String.fromCharCode(unit)) ? PIECE : RARE_IDEOGRAPH;
  }
  return unit >= 0xd800 && unit < 0xe000 ? SURROGATE : THREE_BYTE_CHARACTER;
}

/** The cost of a character that starts a run of its kind, after a run of `length` characters of another. */
function startCost(kind: Kind, previous: Kind, length: number): number {
  switch (kind) {
    case Kind.Space:
      return 0;
    case Kind.Newline:
      return previous === Kind.Mark ? 0 : PIECE;
    case Kind.Digit:
      return previous === Kind.Space ? 2 * PIECE : PIECE;
    case Kind.Mark:
      return PIECE;
    default:
      if (kind === Kind.Lower && previous === Kind.Upper) {
        return length === 1 ? 0 : WORD_AFTER_MARK;
      }
      if (previous === Kind.Digit || (previous === Kind.Lower && length < 3)) {
        return PIECE + JUMBLE;
      }
      return previous === Kind.Mark && length === 1 ? WORD_AFTER_MARK : PIECE;
  }
}

/** The cost of the character that makes a run `length` long. */
function furtherCost(kind: Kind, length: number): number {
  switch (kind) {
    case Kind.Lower:
      return length > LETTERS_IN_FIRST_TOKEN ? FURTHER_LETTER : 0;
    case Kind.Upper:
      return FURTHER_CAPITAL;
    case Kind.Digit:
      return length % 3 === 1 ? 3 * FURTHER_DIGIT : 0;
    case Kind.Mark:
      return FURTHER_PUNCTUATION;
    default:
      return length % 32 === 2 && kind === Kind.Space ? PIECE : 0;
  }
}

export function estimateTokens(text: string): number {
  let tokens = 0;
  let previous = Kind.Newline;
  let length = 0;
  let consonants = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const kind: Kind = ASCII_KINDS[unit] ?? Kind.Other;
    if (kind === Kind.Other) {
      tokens += wideCost(unit);
    } else {
      tokens += kind === previous ? furtherCost(kind, length + 1) : startCost(kind, previous, length);
    }
    consonants = kind <= Kind.Upper && !IS_VOWEL[unit] ? consonants + 1 : 0;
    tokens += consonants > 2 ? CONSONANT_PILE : 0;
    length = kind === previous ? length + 1 : 1;
    previous = kind;
  }
  return Math.ceil(Math.max(tokens, text.length / MAX_CHARACTERS_PER_TOKEN));
}

/** The cost of lines, each with its newline. The costs of several lists add up to at least that of the whole. */
export function linesCost(lines: readonly string[]): number {
  return lines.length === 0 ? 0 : estimateTokens(`${lines.join("\n")}\n`);
}

/** A start of the text that fits a budget. It is found by shrinking, so begin with little more than may fit. */
export function startWithin(text: string, budget: number): string {
  let kept = text;
  while (kept !== "" && Number.isFinite(budget) && estimateTokens(kept) > budget) {
    kept = kept.slice(0, Math.floor(kept.length * SHRINK_FACTOR));
  }
  return kept.toWellFormed();
}
