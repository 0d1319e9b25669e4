/** How central each file of a whole graph is. */

import type { Graph } from "./graph.ts";
import type { Unit } from "./unit.ts";

const RANK_ROUNDS = 25;
const DAMPING = 0.85;

export interface Centrality {
  /** PageRank over the dependencies of files that are no tests. The mean is 1. */
  rank: number;
  /** How many such files rely on it. */
  dependents: number;
}

/** Use it through `graph.index(centralities)`. */
export function centralities(graph: Graph): Map<Unit, Centrality> {
  const units = graph.units.filter((unit) => !unit.isTest);
  const positions = new Map(units.map((unit, position) => [unit, position]));
  const targets = units.map((unit) =>
    graph
      .dependenciesOf(unit)
      .map((other) => positions.get(other))
      .filter((position) => position !== undefined),
  );
  let ranks: Float64Array = new Float64Array(units.length).fill(1);
  for (let round = 0; round < RANK_ROUNDS; round++) {
    ranks = nextRanks(ranks, targets);
  }
  const mean = ranks.reduce((sum, rank) => sum + rank, 0) / units.length;
  const dependents = new Int32Array(units.length);
  for (const reached of targets) {
    for (const target of reached) {
      dependents[target] = (dependents[target] ?? 0) + 1;
    }
  }
  return new Map(
    units.map((unit, position) => [
      unit,
      { rank: (ranks[position] ?? 0) / mean, dependents: dependents[position] ?? 0 },
    ]),
  );
}

function nextRanks(ranks: Float64Array, targets: readonly number[][]): Float64Array {
  const next = new Float64Array(ranks.length).fill(1 - DAMPING);
  for (let source = 0; source < ranks.length; source++) {
    const reached = targets[source] as number[];
    const share = (DAMPING * (ranks[source] as number)) / reached.length;
    for (const target of reached) {
      next[target] = (next[target] as number) + share;
    }
  }
  return next;
}
