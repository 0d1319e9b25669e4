/** Mines call patterns: most functions that call X also call Y, far more often than chance explains. */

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

/** How many of the peers call each function, for those functions that enough of them could. */
function commonCallees(peers: readonly Definition[], callees: CallTable["callees"]): Map<Definition, number> {
  const counts = new Map<Definition, number>();
  const mayLack = peers.length - Math.ceil(peers.length * MIN_SHARE);
  for (const [position, peer] of peers.entries()) {
    const called = callees.get(peer) as readonly Definition[];
    if (position <= mayLack) {
      for (const callee of called) {
        counts.set(callee, (counts.get(callee) ?? 0) + 1);
      }
      continue;
    }
    // No newcomer can catch up from here on, and most of the others soon drop out.
    for (const [callee, count] of counts) {
      if (position - count > mayLack) {
        counts.delete(callee);
      } else if (called.includes(callee)) {
        counts.set(callee, count + 1);
      }
    }
  }
  return counts;
}

/** Also the patterns that every caller follows. */
export function minePatterns(table: CallTable): Pattern[] {
  const { callees, callers } = table;
  const patterns: Pattern[] = [];
  for (const [trigger, peers] of callers) {
    for (const [expected, count] of peers.length < MIN_FOLLOWERS ? [] : commonCallees(peers, callees)) {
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
