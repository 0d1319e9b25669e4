/** The functions that are called most. */

import { valueAt } from "#core/maps";
import { isCallable } from "#core/symbols";
import { forEachCall } from "#graph/edge-rows";
import type { Graph } from "#graph/graph";
import type { Definition, Unit } from "#graph/unit";

export interface HotFunction {
  definition: Definition;
  calls: number;
  files: number;
}

/** Counts resolved calls outside tests. Being called from many files counts for more than being called often in one. */
export function hotFunctions(graph: Graph, limit: number): HotFunction[] {
  const totals = new Map<Definition, HotFunction>();
  for (const unit of graph.units) {
    const { called, counts } = graph.summary(unit, callCounts);
    called.forEach((definition, position) => {
      const total = valueAt(totals, definition, () => ({ definition, calls: 0, files: 0 }));
      total.calls += counts[position] as number;
      total.files++;
    });
  }
  return [...totals.values()]
    .sort((left, right) => right.calls * right.files - left.calls * left.files)
    .slice(0, limit);
}

/** Use it through `graph.summary`. */
export function callCounts(graph: Graph, unit: Unit): { called: Definition[]; counts: number[] } {
  const counts = new Map<Definition, number>();
  if (!unit.isTest) {
    forEachCall(graph.rowsOf(unit), (from, target) => {
      if (isOwnFunction(target) && !unit.definition(from)?.isTest) {
        counts.set(target, (counts.get(target) ?? 0) + 1);
      }
    });
  }
  return { called: [...counts.keys()], counts: [...counts.values()] };
}

function isOwnFunction({ symbol, unit }: Definition): boolean {
  return isCallable(symbol) && !symbol.isLocal && unit.isOwnCode;
}
