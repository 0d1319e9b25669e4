/** Scores whole files by the question's terms in their text, their symbols' names and their paths. */

import type { Question } from "./question.ts";
import type { Document } from "./term-index.ts";
import type { Term, TermCounts } from "./terms.ts";
import { BM25 } from "./weights.ts";

/** A long report has many terms. Those that say least are dropped, which bounds the work. */
const MAX_TERMS = 120;
const LEAST_CODE_SHARE = 0.1;

export interface WeightedTerm {
  term: Term;
  /** Its weight in the question, times its rarity among the files. */
  weight: number;
}

export interface TextScores {
  terms: WeightedTerm[];
  /** Those that no file holds. */
  absent: WeightedTerm[];
  /** Each in the order of the documents. */
  body: number[];
  names: number[];
  path: number[];
}

export function rarityOf(holders: number, total: number): number {
  return Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
}

/** BM25's share for a count that is already adjusted for length. It approaches 1. */
export function saturated(count: number): number {
  return count / (count + BM25.saturation);
}

export function lengthFactor(length: number, usual: number, strength: number): number {
  return 1 - strength + (strength * length) / Math.max(1, usual);
}

export function scoreTexts(documents: readonly Document[], question: Question): TextScores {
  const asked = [...question.weights.keys()];
  // Rarity is judged among the code where there is any, since a word can be rare there and fill the manual.
  const code = documents.filter(({ role }) => role === "code");
  const sample = code.length > documents.length * LEAST_CODE_SHARE ? code : documents;
  const holders = holderCounts(
    sample.map(({ body }) => body),
    asked,
  );
  const elsewhere = holderCounts(
    documents.flatMap(({ role, body, path }) => (role === "code" ? [path] : [path, body])),
    asked,
  );
  const weighted = asked.map((term, position): WeightedTerm => {
    return { term, weight: rarityOf(holders[position] ?? 0, sample.length) * (question.weights.get(term) ?? 0) };
  });
  const { held = [], absent = [] } = Object.groupBy(weighted, (_term, position) =>
    holders[position] || elsewhere[position] ? "held" : "absent",
  );
  const terms = held.sort((left, right) => right.weight - left.weight).slice(0, MAX_TERMS);
  const score = (field: "body" | "names" | "path"): number[] => {
    const usual = sample.reduce((sum, document) => sum + document[field].total, 0) / sample.length;
    return scoreField(
      documents.map((document) => document[field]),
      terms,
      usual,
    );
  };
  return { terms, absent, body: score("body"), names: score("names"), path: score("path") };
}

/** Finds a text's terms among the wanted ones. A table of their low bits rules out nearly all at one look. */
class TermSieve {
  private static readonly MASK = 0xffff;
  private readonly table = new Uint8Array(TermSieve.MASK + 1);
  private readonly positions: ReadonlyMap<Term, number>;

  constructor(wanted: readonly Term[]) {
    this.positions = new Map(wanted.map((term, position) => [term, position]));
    for (const term of wanted) {
      this.table[term & TermSieve.MASK] = 1;
    }
  }

  forEachIn({ terms, counts }: TermCounts, visit: (position: number, count: number) => void): void {
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at] as Term;
      const position = this.table[term & TermSieve.MASK] === 1 ? this.positions.get(term) : undefined;
      if (position !== undefined) {
        visit(position, counts[at] as number);
      }
    }
  }
}

function holderCounts(texts: readonly TermCounts[], terms: readonly Term[]): number[] {
  const sieve = new TermSieve(terms);
  const holders = terms.map(() => 0);
  for (const text of texts) {
    sieve.forEachIn(text, (position) => {
      holders[position] = (holders[position] ?? 0) + 1;
    });
  }
  return holders;
}

function scoreField(texts: readonly TermCounts[], terms: readonly WeightedTerm[], usualLength: number): number[] {
  const sieve = new TermSieve(terms.map(({ term }) => term));
  return texts.map((text) => {
    const factor = lengthFactor(text.total, usualLength, BM25.fileLength);
    let score = 0;
    sieve.forEachIn(text, (position, count) => {
      score += (terms[position]?.weight ?? 0) * saturated(count / factor);
    });
    return score;
  });
}
