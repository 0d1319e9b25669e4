/** Mines call patterns: most functions that call X also call Y, far more often than chance explains. */

import { garbageLimiter } from "#core/garbage";
import { isCallable } from "#core/symbols";
import type { Definition } from "#graph/unit";
import { type CallTable, calls } from "./calls.ts";

const MIN_FOLLOWERS = 5;
const MIN_SHARE = 0.8;
const MAX_CHANCE = 0.001;

export interface Pattern {
  trigger: Definition;
  expected: Definition;
  /** The callers of the trigger that also call what is expected. */
  followers: Definition[];
  others: Definition[];
  /** The natural logarithm of the chance of that many followers, if the two calls had nothing to do with each other. */
  logChance: number;
}

/** The logarithm of P(at least `hits` of `trials`). In logarithms, since strong patterns are below the smallest float. */
export function logBinomialTail(hits: number, trials: number, rate: number): number {
  if (rate >= 1) {
    return 0;
  }
  let logFirst = hits * Math.log(rate) + (trials - hits) * Math.log(1 - rate);
  for (let miss = 1; miss <= trials - hits; miss++) {
    logFirst += Math.log((hits + miss) / miss);
  }
  let [term, sum] = [1, 1];
  for (let count = hits; count < trials; count++) {
    term *= ((trials - count) / (count + 1)) * (rate / (1 - rate));
    sum += term;
  }
  return Math.min(0, logFirst + Math.log(sum));
}

/** The logarithm of the chance, if `followers` of `callers` make a pattern of calling `expected`. */
export function patternStrength(followers: number, callers: number, baseRate: number): number | undefined {
  if (followers < MIN_FOLLOWERS || followers < callers * MIN_SHARE) {
    return undefined;
  }
  const logChance = logBinomialTail(followers, callers, baseRate);
  return logChance < Math.log(MAX_CHANCE) ? logChance : undefined;
}

/** How many of the peers call each function, for those functions that enough of them call. */
function commonCallees(peers: readonly Definition[], { callees, callers }: CallTable): Map<Definition, number> {
  const least = Math.ceil(peers.length * MIN_SHARE);
  const lists = peers.map((peer) => callees.get(peer) as readonly Definition[]);
  const mayLack = peers.length - least;
  const counts = new Map<Definition, number>();
  const tried = new Set<Definition>();
  // What none of these calls cannot catch up.
  for (const called of lists.slice(0, mayLack + 1)) {
    for (const callee of called) {
      if ((callers.get(callee) as Definition[]).length < least || tried.has(callee)) {
        continue;
      }
      tried.add(callee);
      let lacking = 0;
      for (let position = 0; position < lists.length && lacking <= mayLack; position++) {
        lacking += Number(!lists[position]?.includes(callee));
      }
      if (lacking <= mayLack) {
        counts.set(callee, peers.length - lacking);
      }
    }
  }
  return counts;
}

/** Also the patterns that every caller follows. */
export function minePatterns(table: CallTable): Pattern[] {
  const { callees, callers } = table;
  const patterns: Pattern[] = [];
  const limitGarbage = garbageLimiter();
  for (const [trigger, peers] of callers) {
    limitGarbage();
    for (const [expected, count] of peers.length < MIN_FOLLOWERS ? [] : commonCallees(peers, table)) {
      const logChance = patternStrength(count, peers.length, (callers.get(expected)?.length ?? 0) / callees.size);
      // Building a value or an exception is a result of what a function does, and no duty that it could forget.
      if (logChance !== undefined && expected !== trigger && isCallable(expected.symbol)) {
        const follows = (peer: Definition): boolean => calls(table, peer, expected);
        const others = peers.filter((peer) => !follows(peer));
        patterns.push({ trigger, expected, followers: peers.filter(follows), others, logChance });
      }
    }
  }
  return patterns;
}
