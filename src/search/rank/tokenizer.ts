/**
 * Turns code and prose into terms: `parseHTTPHeaders` gives `pars`, `http`, `head`, and the name as a whole.
 * A large tree has tens of millions of words, so it works on character codes and makes no strings.
 */

import { Stemmer } from "./stem.ts";

/** A 30-bit hash of a word's stem, which the runtime stores without boxing. */
export type Term = number;

const UNSPACED = String.raw`\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af`;
const ACCENTED = String.raw`\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff`;
/** A longer one is data, such as a key or a picture in base64. */
const MAX_WORD_LENGTH = 80;
const TERM_MASK = 0x3fffffff;
const SMALL_S = "s".charCodeAt(0);

/** An identifier, a number, or a run of a script that puts no spaces between its words. */
export const WORD = new RegExp(String.raw`[\w${ACCENTED}]+|[${UNSPACED}]+`, "g");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const STARTS_SPACED = new RegExp(String.raw`^[\w${ACCENTED}]`);

/** The kinds of character. Those from `JOINER` up make words. */
const SEPARATOR = 1;
const IDEOGRAPH = 2;
const JOINER = 3;
const DIGIT = 4;
const CAPITAL = 5;
const SMALL = 6;
const KIND_BITS = 3;
const KIND_MASK = (1 << KIND_BITS) - 1;

export function isUnspaced(word: string): boolean {
  return STARTS_UNSPACED.test(word);
}

function kindOf(character: string): number {
  if (!STARTS_SPACED.test(character)) {
    return isUnspaced(character) ? IDEOGRAPH : SEPARATOR;
  }
  if (/\d/.test(character)) {
    return DIGIT;
  }
  if (/\p{Lu}/u.test(character)) {
    return CAPITAL;
  }
  return /[\p{L}\p{M}]/u.test(character) ? SMALL : JOINER;
}

/** Mixes the bits, because tables are indexed by the low ones. */
function termOfHash(hash: number): Term {
  const mixed = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (mixed ^ (mixed >>> 13)) & TERM_MASK;
}

/** `second` is 0 for a character on its own. */
function termOfPair(first: number, second: number): Term {
  return termOfHash((first << 16) | second);
}

/** With no dictionary to find words by, each pair of neighbouring characters stands for one. */
export function pairTerms(run: string): Term[] {
  const length = Math.max(1, run.length - 1);
  return Array.from({ length }, (_, at) => termOfPair(run.charCodeAt(at), run.charCodeAt(at + 1) || 0));
}

export class Tokenizer {
  /** The terms of the word that was read last: the first `termCount` of these. */
  readonly terms = new Int32Array(MAX_WORD_LENGTH + 1);
  termCount = 0;
  /** Its letters and digits in lower case, and where among them each part starts. One more start closes the last. */
  readonly #stemmer = new Stemmer(MAX_WORD_LENGTH);
  readonly #partStarts = new Int32Array(MAX_WORD_LENGTH + 1);
  #partCount = 0;
  /** By character code: its lower case above its kind, or 0 until it is first met. */
  readonly #characters = new Int32Array(0x10000);

  /** Reads the word that starts at `start`, or else one character without terms. Gives the offset after it. */
  read(text: string, start: number, withParts = true): number {
    this.termCount = 0;
    this.#partCount = 0;
    const kind = this.#kindAt(text, start);
    if (kind >= JOINER) {
      const end = this.#splitWord(text, start);
      this.#makeTerms(withParts);
      return end;
    }
    if (kind === IDEOGRAPH) {
      this.#readIdeograph(text, start);
    }
    return start + 1;
  }

  termsIn(text: string): Term[] {
    const terms: Term[] = [];
    for (let at = 0; at < text.length; ) {
      at = this.read(text, at);
      for (let index = 0; index < this.termCount; index++) {
        terms.push(this.terms[index] as Term);
      }
    }
    return terms;
  }

  /** The parts of an identifier, in lower case. */
  partsOf(word: string): string[] {
    this.read(word, 0);
    return Array.from({ length: this.#partCount }, (_, part) =>
      String.fromCharCode(...this.#stemmer.letters.subarray(this.#partStarts[part], this.#partStarts[part + 1])),
    );
  }

  /** The same term for `get_user`, `getUser` and `getuser`. Nothing for a word that is too short or too long. */
  termOf(word: string): Term | undefined {
    this.read(word, 0);
    return this.termCount > 0 ? this.terms[this.termCount - 1] : undefined;
  }

  #characterAt(text: string, at: number): number {
    const code = text.charCodeAt(at) | 0;
    return (this.#characters[code] as number) || this.#classify(code);
  }

  #classify(code: number): number {
    const character = String.fromCharCode(code);
    // By way of the capital, so that both small forms of the Greek sigma meet.
    const small = character.toUpperCase().toLowerCase().charCodeAt(0);
    this.#characters[code] = (small << KIND_BITS) | kindOf(character);
    return this.#characters[code];
  }

  #kindAt(text: string, at: number): number {
    return at < text.length ? this.#characterAt(text, at) & KIND_MASK : SEPARATOR;
  }

  #readIdeograph(text: string, at: number): void {
    this.terms[this.termCount++] = termOfPair(text.charCodeAt(at), 0);
    if (this.#kindAt(text, at + 1) === IDEOGRAPH) {
      this.terms[this.termCount++] = termOfPair(text.charCodeAt(at), text.charCodeAt(at + 1));
    }
  }

  #splitWord(text: string, start: number): number {
    const stemmer = this.#stemmer;
    const partStarts = this.#partStarts;
    const { letters } = stemmer;
    const limit = Math.min(text.length, start + MAX_WORD_LENGTH) | 0;
    let length = 0;
    let parts = 0;
    let previous = JOINER;
    let at = start | 0;
    for (; at < limit; at++) {
      const character = this.#characterAt(text, at) | 0;
      const kind = character & KIND_MASK;
      if (kind < JOINER) {
        break;
      }
      if (kind !== JOINER) {
        if (previous === CAPITAL && kind === SMALL) {
          // The last of several capitals starts the next part, as in `HTTPHeader`, but not in `IDs`.
          if (length - (partStarts[parts - 1] as number) > 1 && !this.#isPluralEnding(text, at)) {
            partStarts[parts++] = length - 1;
          }
        } else if (kind !== previous) {
          partStarts[parts++] = length;
        }
        letters[length++] = character >> KIND_BITS;
      }
      previous = kind;
    }
    if (at === limit && this.#kindAt(text, at) >= JOINER) {
      return this.#endOfWord(text, at);
    }
    stemmer.hashPrefixes(length);
    partStarts[parts] = length;
    this.#partCount = parts;
    return at;
  }

  #isPluralEnding(text: string, at: number): boolean {
    return text.charCodeAt(at) === SMALL_S && this.#kindAt(text, at + 1) !== SMALL;
  }

  #endOfWord(text: string, from: number): number {
    let end = from;
    while (this.#kindAt(text, end) >= JOINER) {
      end++;
    }
    return end;
  }

  /** One term for each part of more than one letter, and then one for the whole, if it has several parts. */
  #makeTerms(withParts: boolean): void {
    const { terms } = this;
    const stemmer = this.#stemmer;
    const partStarts = this.#partStarts;
    const partCount = this.#partCount;
    const usedParts = withParts || partCount === 1 ? partCount : 0;
    let count = 0;
    for (let part = 0; part < usedParts; part++) {
      const start = partStarts[part] as number;
      const end = partStarts[part + 1] as number;
      if (end - start > 1) {
        terms[count++] = termOfHash(stemmer.hashOfStem(start, end));
      }
    }
    if (partCount > 1) {
      terms[count++] = termOfHash(stemmer.hashOfStem(0, partStarts[partCount] as number));
    }
    this.termCount = count;
  }
}
