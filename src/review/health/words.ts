/** Finds given words in raw bytes, at a cost that does not grow with their number. */

const FILTER_BITS = 16;
const HASH_BITS = 30;
const HASH_PRIME = 0x01000193;
const PERCENT = 0x25;
const LOWER_S = 0x73;
const UNDERSCORE = 0x5f;
/** What stands beside a piece of a name that a program puts together: `"_on_%s"`, `f"{kind}_handler"`, `on_##kind`. */
const AFTER_PREFIX = Buffer.from("%{#$\"'`");
const BEFORE_SUFFIX = Buffer.from("}#s\"'`");
/** Sets the hash of such a piece apart from that of the same letters as a whole word. */
const FRAGMENT_SALT = 0x2545f491;

const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_unused, byte) => Number(/\w/.test(String.fromCharCode(byte))));

function small(hash: number): number {
  return hash >>> (32 - HASH_BITS);
}

function rawHash(word: string): number {
  return Buffer.from(word).reduce((hash, byte) => Math.imul(hash ^ byte, HASH_PRIME), 0);
}

/** Two words may share a hash. That can only make a word seem more used than it is. */
export function wordHash(word: string): number {
  return small(rawHash(word));
}

/** The hashes of the beginnings and ends from which a program could build the word. */
export function fragmentHashes(word: string): number[] {
  const fragments = [...word.matchAll(/(?<=[^_])_(?=[^_])/g)].flatMap(({ index }) => [
    word.slice(0, index + 1),
    word.slice(index),
  ]);
  return fragments.map((fragment) => small(rawHash(fragment) ^ FRAGMENT_SALT));
}

export class WordFinder {
  private readonly wanted: ReadonlySet<number>;
  private readonly filter = new Uint8Array(2 ** FILTER_BITS);

  constructor(hashes: Iterable<number>) {
    this.wanted = new Set(hashes);
    for (const hash of this.wanted) {
      this.filter[hash >>> (HASH_BITS - FILTER_BITS)] = 1;
    }
  }

  /** One hash for each occurrence. Words are ASCII, so any encoding that extends ASCII can be searched as it is. */
  find(bytes: Uint8Array): number[] {
    const found: number[] = [];
    const { length } = bytes;
    for (let at = 0; at < length; at++) {
      if (IS_WORD_BYTE[bytes[at] as number] === 0) {
        continue;
      }
      if (bytes[at] === LOWER_S && bytes[at - 1] === PERCENT && bytes[at + 1] === UNDERSCORE) {
        at++;
      }
      const start = at;
      let hash = 0;
      for (; at < length && IS_WORD_BYTE[bytes[at] as number] === 1; at++) {
        hash = Math.imul(hash ^ (bytes[at] as number), HASH_PRIME);
      }
      this.keep(small(hash), found);
      const isPrefix = bytes[at - 1] === UNDERSCORE && AFTER_PREFIX.includes(bytes[at] ?? 0);
      if (isPrefix || (bytes[start] === UNDERSCORE && BEFORE_SUFFIX.includes(bytes[start - 1] ?? 0))) {
        this.keep(small(hash ^ FRAGMENT_SALT), found);
      }
    }
    return found;
  }

  private keep(hash: number, found: number[]): void {
    if (this.filter[hash >>> (HASH_BITS - FILTER_BITS)] === 1 && this.wanted.has(hash)) {
      found.push(hash);
    }
  }
}
