/** Who calls what, in the code that divergence is judged on. */

import { addTo, valueAt } from "#core/maps";
import { isCallable } from "#core/symbols";
import { forEachCall } from "#graph/edge-rows";
import type { Graph } from "#graph/graph";
import type { Definition, Unit } from "#graph/unit";

export interface CallTable {
  /** For each function, what it certainly calls. */
  callees: Map<Definition, readonly Definition[]>;
  callers: Map<Definition, Definition[]>;
}

/** The function that a symbol is, or that it stands in. A callback's calls belong to the function that makes it. */
function functionAround(unit: Unit, index: number): Definition | undefined {
  let definition = unit.definition(index);
  while (definition && (!isCallable(definition.symbol) || definition.symbol.isLocal)) {
    definition = definition.parent;
  }
  return definition;
}

/** Use it through `graph.summary`. Tests and generated code are left out. */
export function calleesIn(graph: Graph, unit: Unit): [caller: Definition, callees: Definition[]][] {
  const calls = new Map<Definition, Set<Definition>>();
  if (unit.isOwnCode) {
    forEachCall(graph.rowsOf(unit), (from, target) => {
      const caller = functionAround(unit, from);
      if (caller && caller !== target) {
        valueAt(calls, caller, () => new Set()).add(target);
      }
    });
  }
  return [...calls].filter(([caller]) => !caller.isTest).map(([caller, callees]) => [caller, [...callees]]);
}

/** Use it through `graph.index(callTable)`. */
export function callTable(graph: Graph): CallTable {
  return callTableOf(graph, graph.units);
}

export function callTableOf(graph: Graph, units: readonly Unit[]): CallTable {
  const table: CallTable = { callees: new Map(), callers: new Map() };
  for (const unit of units) {
    for (const [caller, callees] of graph.summary(unit, calleesIn)) {
      table.callees.set(caller, callees);
      for (const callee of callees) {
        addTo(table.callers, callee, caller);
      }
    }
  }
  return table;
}

export function calls(table: CallTable, caller: Definition, callee: Definition): boolean {
  return table.callees.get(caller)?.includes(callee) === true;
}

export function lineOfFirstCall(graph: Graph, caller: Definition, callee: Definition): number {
  let first: number | undefined;
  forEachCall(graph.rowsOf(caller.unit), (from, target, line) => {
    if (target === callee && functionAround(caller.unit, from) === caller) {
      first ??= line;
    }
  });
  return first ?? 0;
}
