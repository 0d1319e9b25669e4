/** Which files import or rely on which. */

import type { Import } from "#core/links";
import type { Graph } from "./graph.ts";
import { definitionIn } from "./resolve/calls.ts";
import { type Entry, NOTHING } from "./resolve/values.ts";
import type { Definition, Unit } from "./unit.ts";

export interface ImportLink {
  entry: Import;
  /** The files that the statement loads. */
  loads: Unit[];
  /** The files that define what it takes, which lie behind any barrel. */
  reaches: Unit[];
}

const RANK_ROUNDS = 25;
const DAMPING = 0.85;

/** A file's imports, with those of the project's files that each one means. */
export function importsOf(graph: Graph, unit: Unit): readonly ImportLink[] {
  const { world, names, calls } = graph.resolver;
  const definitionsIn = (found: Entry): readonly Definition[] => {
    if (found.kind === "binding") {
      return calls.named(found.unit, found.term);
    }
    const definition = definitionIn(found);
    return definition ? [definition] : NOTHING;
  };
  const link = (entry: Import, index: number): ImportLink => {
    const loads = new Set<Unit>();
    const reaches = new Set<Unit>();
    const add = (found: Entry): void => {
      for (const path of found.kind === "module" ? found.paths : NOTHING) {
        loads.add(world.unitAt(path) ?? unit);
      }
      for (const definition of definitionsIn(found)) {
        (entry.target === undefined ? reaches : loads).add(world.use(definition.unit));
      }
    };
    names.moduleOf(unit, index).forEach(add);
    names.ofImport(unit, index).forEach(add);
    loads.delete(unit);
    reaches.delete(unit);
    return { entry, loads: [...loads], reaches: [...reaches] };
  };
  unit.derived.imports ??= world.within(unit, () => unit.links.imports.map(link));
  return unit.derived.imports;
}

/** The files that a file relies on: those that define what it imports, calls and extends. */
export function dependenciesOf(graph: Graph, unit: Unit): ReadonlySet<Unit> {
  if (graph.unreached.has(unit)) {
    return new Set();
  }
  if (!unit.derived.dependencies) {
    // An import of a whole package says little about each of its files.
    const imported = importsOf(graph, unit).flatMap(({ loads, reaches }) =>
      reaches.length > 0 || loads.length > 2 ? reaches : loads,
    );
    const dependencies = new Set(imported);
    for (const { target, isResolved } of graph.edgesIn(unit)) {
      if (isResolved && target.unit !== unit) {
        dependencies.add(target.unit);
      }
    }
    unit.derived.dependencies = dependencies;
  }
  return unit.derived.dependencies;
}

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
  const targets = units.map((unit) => [...dependenciesOf(graph, unit)].flatMap((other) => positions.get(other) ?? []));
  let ranks: Float64Array = new Float64Array(units.length).fill(1);
  for (let round = 0; round < RANK_ROUNDS; round++) {
    ranks = nextRanks(ranks, targets);
  }
  const mean = ranks.reduce((sum, rank) => sum + rank, 0) / units.length;
  const dependents = new Int32Array(units.length);
  for (const target of targets.flat()) {
    dependents[target] = (dependents[target] ?? 0) + 1;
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
