/** Finds functions that leave out a call which their peers make (Engler et al., "Bugs as Deviant Behavior", 2001). */

import type { Graph } from "#graph/graph";
import type { Definition, Unit } from "#graph/unit";
import { type CallTable, callTable, callTableOf, lineOfFirstCall } from "./calls.ts";
import { reaches, unexcused, wordsOf } from "./excuses.ts";
import { minePatterns, type Pattern } from "./patterns.ts";

/** Below this many followers, two calls may meet by habit alone. */
const FEW_FOLLOWERS = 10;
/** Then this share of all the calls to the expected function must be theirs. */
const OWN_CALLER_SHARE = 0.8;
/** Up to this many exceptions, or this share of the callers, still leave a rule. */
const MAX_EXCEPTIONS = 2;
const MAX_EXCEPTION_SHARE = 0.05;

export interface Divergence {
  subject: Definition;
  /** Where it calls the pattern's trigger. */
  line: number;
  pattern: Pattern;
}

/** A getter or a constructor is called for its result, and two questions to one object are alternatives. */
function isMereQuery({ trigger, expected }: Pattern): boolean {
  const [first, second] = [wordsOf(trigger)[0], wordsOf(expected)[0]];
  const isMethod = expected.symbol.type === "method";
  return second === "new" || (isMethod && (second === "get" || (first === "is" && second === "is")));
}

/** Whether a pattern looks like a duty, and not like a call that is merely common. */
function isRule({ expected, followers, others }: Pattern, table: CallTable): boolean {
  const isGeneralPurpose = (table.callers.get(expected)?.length ?? 0) * OWN_CALLER_SHARE > followers.length;
  if (others.length === 0 || (followers.length < FEW_FOLLOWERS && isGeneralPurpose)) {
    return false;
  }
  const most = Math.max(MAX_EXCEPTIONS, (followers.length + others.length) * MAX_EXCEPTION_SHARE);
  const exceptions = others.values().filter((other) => !reaches(other, expected, table));
  return others.length <= most || exceptions.drop(Math.floor(most)).next().done === true;
}

function divergences(graph: Graph): Divergence[] {
  return divergencesIn(graph, graph.index(callTable));
}

/** With only the functions of some files as peers. */
export function divergencesAmong(graph: Graph, units: readonly Unit[]): Divergence[] {
  return divergencesIn(graph, callTableOf(graph, units));
}

function divergencesIn(graph: Graph, table: CallTable): Divergence[] {
  const patterns = minePatterns(table).filter((pattern) => isRule(pattern, table) && !isMereQuery(pattern));
  const found = new Map<Definition, Divergence>();
  for (const pattern of patterns.sort((left, right) => left.logChance - right.logChance)) {
    const suspects = pattern.others.filter((other) => !found.has(other));
    for (const subject of unexcused(suspects, pattern, table)) {
      found.set(subject, { subject, pattern, line: lineOfFirstCall(graph, subject, pattern.trigger) });
    }
  }
  return [...found.values()];
}

/** Strongest first, and one for each function. The answer is kept until a file changes. */
export function findDivergences(graph: Graph): readonly Divergence[] {
  return graph.index(divergences);
}
