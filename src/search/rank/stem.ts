/** Strips English endings, so that `validates`, `validator` and `validation` meet. It makes no strings, for speed. */

const MIN_STEM_LENGTH = 3;
const ENDINGS = "ation ations ator ators ate ates ated ating ion ions ing ings er ers or ors ed ly es e s".split(" ");
/** The consonants that double before an ending, as in `mapping`. */
const DOUBLING = "bdgmnprt";
const ASCII_SIZE = 128;
const HASH_BASE = 0x9e3779b1 | 0;

const D = "d".charCodeAt(0);
const E = "e".charCodeAt(0);
const I = "i".charCodeAt(0);
const S = "s".charCodeAt(0);
const U = "u".charCodeAt(0);
const Y = "y".charCodeAt(0);

/** The endings, read from their last letter. Node 0 is the root, and stands for "no child" too. */
interface EndingTrie {
  children: Uint8Array;
  isEnding: Uint8Array;
}

function endingTrie(): EndingTrie {
  const mostNodes = ENDINGS.join("").length + 1;
  const trie = { children: new Uint8Array(mostNodes * ASCII_SIZE), isEnding: new Uint8Array(mostNodes) };
  let nodeCount = 1;
  for (const ending of ENDINGS) {
    let node = 0;
    for (let at = ending.length - 1; at >= 0; at--) {
      const edge = node * ASCII_SIZE + ending.charCodeAt(at);
      trie.children[edge] ||= nodeCount++;
      node = trie.children[edge] as number;
    }
    trie.isEnding[node] = 1;
  }
  return trie;
}

const { children, isEnding } = endingTrie();
const isDoubling = Uint8Array.from({ length: ASCII_SIZE }, (_, code) =>
  Number(DOUBLING.includes(String.fromCharCode(code))),
);

/** Holds the letters of one word, and hashes the stem of any stretch of them. */
export class Stemmer {
  /** In lower case. */
  readonly letters: Uint16Array;
  /** The polynomial hash of each prefix, from which that of a stretch follows in one step. */
  readonly #prefixHashes: Int32Array;
  readonly #powers: Int32Array;

  constructor(maxLength: number) {
    this.letters = new Uint16Array(maxLength);
    this.#prefixHashes = new Int32Array(maxLength + 1);
    this.#powers = new Int32Array(maxLength + 1).fill(1);
    for (let length = 1; length <= maxLength; length++) {
      this.#powers[length] = Math.imul(this.#powers[length - 1] as number, HASH_BASE);
    }
  }

  /** Call it once the first `length` letters are set. */
  hashPrefixes(length: number): void {
    const { letters } = this;
    let hash = 0;
    for (let at = 0; at < length; at++) {
      hash = (Math.imul(hash, HASH_BASE) + ((letters[at] as number) | 0)) | 0;
      this.#prefixHashes[at + 1] = hash;
    }
  }

  hashOfStem(start: number, end: number): number {
    const { letters } = this;
    if (end - start <= MIN_STEM_LENGTH) {
      return this.#hashOf(start, end);
    }
    const last = letters[end - 1];
    const hasChangedY =
      end - start > 4 && letters[end - 3] === I && letters[end - 2] === E && (last === S || last === D);
    if (!hasChangedY) {
      return this.#hashOf(start, endOfStem(letters, start, end));
    }
    // `queries` is read as `query`.
    letters[end - 3] = Y;
    const stemEnd = endOfStem(letters, start, end - 2);
    letters[end - 3] = I;
    return (this.#hashOf(start, stemEnd) + (stemEnd === end - 2 ? Y - I : 0)) | 0;
  }

  #hashOf(start: number, end: number): number {
    const before = Math.imul(this.#prefixHashes[start] as number, this.#powers[end - start] as number);
    return ((this.#prefixHashes[end] as number) - before) | 0;
  }
}

function endOfStem(letters: Uint16Array, start: number, end: number): number {
  const least = start + MIN_STEM_LENGTH;
  const once = startOfEnding(letters, least, end);
  // Twice, because `filtering` has two endings where `filter` has one.
  const root = once === end ? end : startOfEnding(letters, least, once);
  const last = letters[root - 1] as number;
  const isDoubled = root > least && last === letters[root - 2] && last < ASCII_SIZE && isDoubling[last] === 1;
  return isDoubled ? root - 1 : root;
}

/** Where the longest ending starts, if not before `least`; or else `end`. */
function startOfEnding(letters: Uint16Array, least: number, end: number): number {
  let found = end;
  let node = 0;
  for (let at = (end - 1) | 0; at >= least; at = (at - 1) | 0) {
    const letter = (letters[at] as number) | 0;
    node = letter < ASCII_SIZE ? (children[(node * ASCII_SIZE + letter) | 0] as number) | 0 : 0;
    if (node === 0) {
      break;
    }
    if (isEnding[node] === 1) {
      found = at;
    }
  }
  // `class` and `status` are no plurals.
  const isSingular =
    found === end - 1 &&
    found > least &&
    letters[found] === S &&
    (letters[found - 1] === S || letters[found - 1] === U);
  return isSingular ? end : found;
}
