/** Pairs things that went away with things that appeared, by the lines that they share. */

/** A line that more candidates than this have, such as `}`, says nothing about which of them is meant. */
const MAX_HOLDERS = 30;

interface Profile<Item> {
  item: Item;
  lines: Set<string>;
  weight: number;
}

export interface Likeness<Item> {
  textOf(item: Item): string;
  /** The least share of characters, from 0 to 1, that must stand in common lines. */
  least: number;
  /** Shorter texts are alike by chance. */
  minLength: number;
}

function profileOf<Item>(item: Item, likeness: Likeness<Item>): Profile<Item> {
  const lines = new Set(likeness.textOf(item).match(/\S(?:.*\S)?/g));
  return { item, lines, weight: weightOf(lines) };
}

function weightOf(lines: ReadonlySet<string>): number {
  return lines.values().reduce((sum, line) => sum + line.length, 0);
}

/** Each item is in at most one pair, and the most similar pairs are made first. */
export function pairSimilar<Item>(
  olds: readonly Item[],
  news: readonly Item[],
  likeness: Likeness<Item>,
): [Item, Item][] {
  if (olds.length === 0 || news.length === 0) {
    return [];
  }
  const profiles = (items: readonly Item[]): Profile<Item>[] =>
    items.map((item) => profileOf(item, likeness)).filter(({ weight }) => weight >= likeness.minLength);
  const holders = new Map<string, Profile<Item>[]>();
  for (const profile of profiles(news)) {
    for (const line of profile.lines) {
      holders.getOrInsert(line, []).push(profile);
    }
  }
  const scored: { old: Item; fresh: Item; score: number }[] = [];
  for (const old of profiles(olds)) {
    const telling = [...old.lines].map((line) => holders.get(line) ?? []).filter((some) => some.length <= MAX_HOLDERS);
    for (const fresh of new Set(telling.flat())) {
      const score = (2 * weightOf(old.lines.intersection(fresh.lines))) / (old.weight + fresh.weight);
      if (score >= likeness.least) {
        scored.push({ old: old.item, fresh: fresh.item, score });
      }
    }
  }
  const taken = new Set<Item>();
  const pairs: [Item, Item][] = [];
  for (const { old, fresh } of scored.sort((left, right) => right.score - left.score)) {
    if (!taken.has(old) && !taken.has(fresh)) {
      taken.add(old).add(fresh);
      pairs.push([old, fresh]);
    }
  }
  return pairs;
}

/** Pairs items that have the same key, in their order. An item without a key stays single. */
export function pairEqual<Item>(
  olds: readonly Item[],
  news: readonly Item[],
  keyOf: (item: Item) => string | undefined,
): [Item, Item][] {
  if (olds.length === 0 || news.length === 0) {
    return [];
  }
  const waiting = Map.groupBy(news.toReversed(), keyOf);
  waiting.delete(undefined);
  return olds.flatMap((old): [Item, Item][] => {
    const fresh = waiting.get(keyOf(old))?.pop();
    return fresh === undefined ? [] : [[old, fresh]];
  });
}
