/** A map that forgets what was used longest ago once the weights of its values pass a limit. */

export class Recent<Key, Value> {
  private readonly entries = new Map<Key, { value: Value; weight: number }>();
  private readonly maxWeight: number;
  private weight = 0;

  constructor(maxWeight: number) {
    this.maxWeight = maxWeight;
  }

  get(key: Key): Value | undefined {
    const entry = this.entries.get(key);
    if (entry) {
      this.entries.delete(key);
      this.entries.set(key, entry);
    }
    return entry?.value;
  }

  /** The newest value is always kept, however heavy it is. */
  set(key: Key, value: Value, weight = 1): void {
    this.weight += weight - (this.entries.get(key)?.weight ?? 0);
    this.entries.delete(key);
    for (const [oldest, entry] of this.entries) {
      if (this.weight <= this.maxWeight) {
        break;
      }
      this.entries.delete(oldest);
      this.weight -= entry.weight;
    }
    this.entries.set(key, { value, weight });
  }
}
