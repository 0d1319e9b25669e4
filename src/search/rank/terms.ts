/** Turns code and prose into terms: `parseHTTPHeaders` gives `pars`, `http`, `header`, and the name as a whole. */

/** A 30-bit hash of a word's stem, which the runtime stores without boxing. */
export type Term = number;

const UNSPACED = String.raw`\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af`;
const ACCENTED = String.raw`\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff`;
const MAX_WORD_LENGTH = 80;
const MAX_REMEMBERED_WORDS = 100_000;
const MIN_STEM_LENGTH = 3;
const MAX_COUNT = 0xffff;
const TERM_MASK = 0x3fffffff;

/** An identifier, a number, or a run of a script that puts no spaces between its words. */
export const WORD = new RegExp(String.raw`[\w${ACCENTED}]+|[${UNSPACED}]+`, "g");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const IS_FOREIGN = /[^\0-\x7f]/;
const HAS_PARTS = /[_\d]|.\p{Lu}/u;
const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\d+/gu;
const ENDING = /(?:ations?|ators?|at(?:e[sd]?|ing)|ions?|ings?|ers?|ors?|ed|ly|es|e|(?<![su])s)$/;

/** The parts of an identifier, in lower case. */
export function partsOf(word: string): string[] {
  return (word.match(PART) ?? []).map((part) => part.toLowerCase());
}

/** Strips English endings, so that `validates`, `validator` and `validation` meet. Both sides err alike. */
function stem(part: string): string {
  const singular = part.replace(/(?<=..)ie[sd]$/, "y");
  // Twice, because `filtering` has two endings where `filter` has one.
  const root =
    singular.slice(0, MIN_STEM_LENGTH) + singular.slice(MIN_STEM_LENGTH).replace(ENDING, "").replace(ENDING, "");
  return root.replace(/(?<=..)([bdgmnprt])\1$/, "$1");
}

function hash(text: string): Term {
  return Bun.hash.xxHash32(text) & TERM_MASK;
}

export function isUnspaced(word: string): boolean {
  return STARTS_UNSPACED.test(word);
}

export function termOfPart(part: string): Term {
  return hash(IS_FOREIGN.test(part) ? part : stem(part));
}

/** The same term for `get_user`, `getUser` and `getuser`. */
export function termOfWhole(parts: readonly string[]): Term {
  return termOfPart(parts.join(""));
}

/** With no dictionary to find words by, each pair of neighbouring characters stands for one. */
export function pairTerms(run: string): Term[] {
  return Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => hash(run.slice(at, at + 2)));
}

function termsOfWord(word: string): Term[] {
  if (isUnspaced(word)) {
    return word.length === 1 ? pairTerms(word) : [...pairTerms(word), ...Array.from(word, hash)];
  }
  if (word.length > 1 && word.length <= MAX_WORD_LENGTH && !HAS_PARTS.test(word)) {
    return [termOfPart(word.toLowerCase())];
  }
  const parts = word.length > MAX_WORD_LENGTH ? [] : partsOf(word);
  const terms = parts.filter((part) => part.length > 1).map(termOfPart);
  return parts.length > 1 ? [...terms, termOfWhole(parts)] : terms;
}

/** How often each term occurs in a text. */
export interface TermCounts {
  /** Ascending. */
  terms: Uint32Array;
  counts: Uint16Array;
  total: number;
}

export function countOf({ terms, counts }: TermCounts, term: Term): number {
  let low = 0;
  let high = terms.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((terms[middle] as number) < term) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return terms[low] === term ? (counts[low] as number) : 0;
}

/** Remembers the terms of the words that it has seen, because code repeats its words. */
export class Vocabulary {
  private readonly known = new Map<string, Term[]>();

  termsOf(word: string): readonly Term[] {
    let terms = this.known.get(word);
    if (!terms) {
      if (this.known.size >= MAX_REMEMBERED_WORDS) {
        this.known.clear();
      }
      terms = termsOfWord(word);
      // The key is a copy, because a slice would keep the whole file's text alive.
      this.known.set(Buffer.from(word).toString(), terms);
    }
    return terms;
  }

  termsIn(text: string): Term[] {
    const terms: Term[] = [];
    for (const word of text.match(WORD) ?? []) {
      for (const term of this.termsOf(word)) {
        terms.push(term);
      }
    }
    return terms;
  }

  count(text: string): TermCounts {
    const all = Uint32Array.from(this.termsIn(text)).sort();
    const counts = new Uint16Array(all.length);
    let distinct = 0;
    for (let start = 0, end = 0; start < all.length; start = end) {
      while (all[end] === all[start]) {
        end++;
      }
      all[distinct] = all[start] as Term;
      counts[distinct++] = Math.min(end - start, MAX_COUNT);
    }
    return { terms: all.slice(0, distinct), counts: counts.slice(0, distinct), total: all.length };
  }

  /** Pairs of an offset in the text and a position in `wanted`, in text order. */
  occurrences(text: string, wanted: readonly Term[]): Int32Array {
    const positions = new Map(wanted.map((term, position) => [term, position]));
    const found: number[] = [];
    for (const match of text.matchAll(WORD)) {
      for (const term of this.termsOf(match[0])) {
        const position = positions.get(term);
        if (position !== undefined) {
          found.push(match.index, position);
        }
      }
    }
    return Int32Array.from(found);
  }
}
