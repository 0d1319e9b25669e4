/** Counts the terms of a text, and looks terms up in a text or its counts. */

import type { Span } from "#core/model";
import { DistinctWords, plainView } from "./distinct-words.ts";
import { Tally } from "./tally.ts";
import { type Term, Tokenizer } from "./tokenizer.ts";

const SPACE = " ".charCodeAt(0);
const SIEVE_MASK = 0xffff;

/** How often each term occurs in a text. */
export interface TermCounts {
  terms: Int32Array;
  /** A count stops at 255, where BM25 has long stopped rewarding it. */
  counts: Uint8ClampedArray;
  total: number;
}

export class TermCounter {
  readonly #words = new DistinctWords();
  readonly #tokenizer = new Tokenizer();
  readonly #terms = new Tally();

  count(utf8: Uint8Array): TermCounts {
    this.#words.clear(utf8.length);
    this.#words.add(plainView(utf8), 0, utf8.length);
    return this.#countTerms(true);
  }

  /** Counts only in some ranges, which do not touch, and leaves out the parts of identifiers. */
  countWholeWords(utf8: Uint8Array, ranges: readonly Span[]): TermCounts {
    const bytes = plainView(utf8);
    this.#words.clear(ranges.reduce((sum, { start, end }) => sum + end - start + 1, 0));
    for (const { start, end } of ranges) {
      this.#words.add(bytes, start, end);
    }
    return this.#countTerms(false);
  }

  #countTerms(withParts: boolean): TermCounts {
    const tokenizer = this.#tokenizer;
    const terms = this.#terms;
    const { text, counts, size } = this.#words;
    terms.clear(size);
    let total = 0;
    let word = 0;
    for (let at = 0; at < text.length; ) {
      if (text.charCodeAt(at) === SPACE) {
        word++;
        at++;
        continue;
      }
      at = tokenizer.read(text, at, withParts);
      const count = counts[word] as number;
      for (let index = 0; index < tokenizer.termCount; index++) {
        terms.add((tokenizer.terms[index] as Term) | 0, count | 0);
      }
      total += count * tokenizer.termCount;
    }
    const clamped = new Uint8ClampedArray(terms.counts.subarray(0, terms.size));
    return { terms: terms.keys.slice(0, terms.size), counts: clamped, total };
  }
}

/** Finds some wanted terms, each known by its position. A table of their low bits rules out most others at one look. */
export class TermSieve {
  readonly #table = new Uint8Array(SIEVE_MASK + 1);
  readonly #positions: ReadonlyMap<Term, number>;

  constructor(wanted: readonly Term[]) {
    this.#positions = new Map(wanted.map((term, position) => [term, position]));
    for (const term of wanted) {
      this.#table[term & SIEVE_MASK] = 1;
    }
  }

  positionOf(term: Term): number | undefined {
    return this.#table[term & SIEVE_MASK] === 1 ? this.#positions.get(term) : undefined;
  }

  forEachIn({ terms, counts }: TermCounts, visit: (position: number, count: number) => void): void {
    for (let at = 0; at < terms.length; at++) {
      const position = this.positionOf(terms[at] as Term);
      if (position !== undefined) {
        visit(position, counts[at] as number);
      }
    }
  }
}

/** Pairs of an offset in the text and a position in `wanted`, in text order. */
export function occurrencesIn(text: string, wanted: readonly Term[]): Int32Array {
  const tokenizer = new Tokenizer();
  const sieve = new TermSieve(wanted);
  const found: number[] = [];
  for (let at = 0; at < text.length; ) {
    const start = at;
    at = tokenizer.read(text, start);
    for (let index = 0; index < tokenizer.termCount; index++) {
      const position = sieve.positionOf(tokenizer.terms[index] as Term);
      if (position !== undefined) {
        found.push(start, position);
      }
    }
  }
  return Int32Array.from(found);
}
