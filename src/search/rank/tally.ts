/** Counts hashes in a table with open addressing, which is several times as fast as a `Map`, and can be used again. */

const LEAST_SLOTS = 64;
/** A table starts no larger than this, so that it stays in the processor's cache. */
const MOST_FIRST_SLOTS = 1 << 13;

export class Tally {
  /** The first `size` of these hold the distinct keys in the order of their arrival, and how often each came. */
  keys = new Int32Array(LEAST_SLOTS / 2);
  counts = new Int32Array(LEAST_SLOTS / 2);
  size = 0;
  /** Each holds a position in `keys` plus one, or 0. Only those up to `mask` are in use. */
  #slots = new Int32Array(LEAST_SLOTS);
  #mask = LEAST_SLOTS - 1;

  clear(expectedSize: number): void {
    this.size = 0;
    const slotCount = 2 ** Math.ceil(Math.log2(expectedSize * 4));
    this.#resize(Math.min(MOST_FIRST_SLOTS, Math.max(LEAST_SLOTS, slotCount)));
  }

  /** Gives whether the key is new. */
  add(key: number, count: number): boolean {
    const slot = this.#slotOf(key);
    const known = ((this.#slots[slot] as number) - 1) | 0;
    if (known >= 0) {
      this.counts[known] = ((this.counts[known] as number) + count) | 0;
      return false;
    }
    const position = this.size | 0;
    this.size = (position + 1) | 0;
    this.keys[position] = key;
    this.counts[position] = count;
    this.#slots[slot] = position + 1;
    if (this.size * 2 > this.#mask) {
      this.#resize((this.#mask + 1) * 2);
    }
    return true;
  }

  /** The slot that holds the key, or the empty one where it belongs. */
  #slotOf(key: number): number {
    const { keys } = this;
    const slots = this.#slots;
    const mask = this.#mask | 0;
    let slot = key & mask;
    while (slots[slot] !== 0 && keys[((slots[slot] as number) - 1) | 0] !== key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  #resize(slotCount: number): void {
    if (slotCount > this.#slots.length) {
      const { keys, counts } = this;
      this.#slots = new Int32Array(slotCount);
      this.keys = new Int32Array(slotCount / 2);
      this.counts = new Int32Array(slotCount / 2);
      this.keys.set(keys);
      this.counts.set(counts);
    }
    this.#slots.fill(0, 0, slotCount);
    this.#mask = (slotCount - 1) | 0;
    for (let position = 0; position < this.size; position++) {
      this.#slots[this.#slotOf(this.keys[position] as number)] = position + 1;
    }
  }
}
