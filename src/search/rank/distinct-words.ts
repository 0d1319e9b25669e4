/**
 * Reduces UTF-8 text to its distinct words and their counts. Code repeats its words, so far less is left to split and
 * stem.
 *
 * Every byte of a tree passes through here, and on to the tally, the tokenizer and the stemmer. Their `#` members and
 * `| 0` prove types to the ahead-of-time compiler, which makes them about a third faster.
 */

import { Tally } from "./tally.ts";

/** About how many bytes of code there are to each distinct word. */
const BYTES_PER_WORD = 20;
const SPACE = " ".charCodeAt(0);

/** By byte, 1 for one that may be part of a word. What lies beyond ASCII is left for the tokenizer to judge. */
export const WORD_BYTES = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 0x7f || /\w/.test(String.fromCharCode(byte))),
);

/** The same bytes, in an array whose type the compiler knows. */
export function plainView(bytes: Uint8Array): Uint8Array {
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}

export class DistinctWords {
  /** Words are told apart by a 32-bit hash, which confuses two of them in about one file of ten thousand. */
  readonly #tally = new Tally();
  #kept = new Uint8Array(0);
  #keptLength = 0;

  /** Makes room for the words of so many bytes. */
  clear(byteCount: number): void {
    this.#tally.clear(byteCount / BYTES_PER_WORD);
    this.#keptLength = 0;
    if (this.#kept.length <= byteCount) {
      this.#kept = new Uint8Array(byteCount + 1);
    }
  }

  add(bytes: Uint8Array, start: number, stop: number): void {
    const end = stop | 0;
    const tally = this.#tally;
    const kept = this.#kept;
    let keptLength = this.#keptLength | 0;
    for (let at = start | 0; at < end; at++) {
      let byte = (bytes[at] as number) | 0;
      if (WORD_BYTES[byte] === 0) {
        continue;
      }
      // Each word is copied as it is read, and the next overwrites it unless it proves to be new.
      let copyEnd = keptLength;
      let hash = 0;
      do {
        kept[copyEnd++] = byte;
        hash = Math.imul(hash ^ byte, 0x01000193);
        byte = ++at < end ? (bytes[at] as number) | 0 : SPACE;
      } while (WORD_BYTES[byte] === 1);
      if (tally.add(hash ^ (hash >>> 15), 1)) {
        kept[copyEnd] = SPACE;
        keptLength = copyEnd + 1;
      }
    }
    this.#keptLength = keptLength;
  }

  /** The words in the order of their first use, each followed by one space. */
  get text(): string {
    return Buffer.from(this.#kept.buffer, 0, this.#keptLength).toString();
  }

  get size(): number {
    return this.#tally.size;
  }

  /** How often each of those came. */
  get counts(): Int32Array {
    return this.#tally.counts;
  }
}
