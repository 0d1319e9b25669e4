/** What a change means for the code around it, by the call graphs before and after. */

import { ReferenceKind } from "#core/links";
import { TOP_LEVEL } from "#core/model";
import { isCallable, isType } from "#core/symbols";
import type { Edge, Site as Place } from "#graph/edges";
import type { Graph } from "#graph/graph";
import type { Definition } from "#graph/unit";
import { functionAround } from "../divergence/calls.ts";
import { type Divergence, findDivergences } from "../divergence/find.ts";
import { findLeftovers, type Leftovers, vacatedCode } from "./departures.ts";
import { type Diff, type SymbolChange, symbolAt } from "./model.ts";
import { definitionAt, type ImpactSetting, MAX_TRACED_SYMBOLS, type Usage } from "./tracing.ts";

/** How many calls may lie between a test and the change. From further away, nearly every test reaches everything. */
const MAX_TEST_DISTANCE = 4;

export interface Impact extends Leftovers {
  /** Calls to a changed signature, on lines that the change did not touch. */
  callers: Usage[];
  divergences: Divergence[];
  /** Nearest first. */
  tests: Place[];
}

function codeChanges(diff: Diff): SymbolChange[] {
  const changes = diff.files.flatMap(({ symbols }) => symbols);
  return changes.filter(({ before, after, isCosmetic }) => !isCosmetic && (after ?? before)?.version.facts?.links);
}

export function needsGraph(diff: Diff): boolean {
  return vacatedCode(diff).length > 0 || codeChanges(diff).length > 0;
}

export async function findImpact(setting: ImpactSetting): Promise<Impact> {
  const { diff, prefix, after } = setting;
  const changes = codeChanges(diff);
  const changed = new Set(
    changes.flatMap((change) => {
      const definitions = definitionAt(after, prefix, change.after);
      // An added class is listed without its methods, which are just as new.
      return change.kind === "added" ? definitions.flatMap(withMembers) : definitions;
    }),
  );
  const resigned = changes.flatMap((change) =>
    change.hasNewSignature ? definitionAt(after, prefix, change.after) : [],
  );
  const touched = touchedLines(changes, prefix);
  const callers = resigned.slice(0, MAX_TRACED_SYMBOLS).map((definition) => ({
    name: definition.qualifiedName,
    places: callsTo(definition, after).filter(({ unit, line }) => !touched.get(unit.file)?.has(line)),
  }));
  const { dangling, imports, orphans, untraced } = await findLeftovers(setting, changes);
  const isUsed = ({ places }: Usage): boolean => places.length > 0;
  return {
    dangling: dangling.filter(isUsed),
    imports,
    callers: callers.filter(isUsed),
    orphans,
    divergences: findDivergences(after).filter(({ subject }) => changed.has(subject)),
    tests: testsReaching(changed, after),
    untraced: untraced + resigned.length - callers.length,
  };
}

function withMembers({ unit, symbol }: Definition): Definition[] {
  return unit.allDefinitions().filter((other) => other.symbol.start >= symbol.start && other.symbol.end <= symbol.end);
}

function touchedLines(changes: readonly SymbolChange[], prefix: string): Map<string, Set<number>> {
  const touched = new Map<string, Set<number>>();
  for (const { kind, after, lines } of changes) {
    const inFile = touched.getOrInsert(prefix + after?.version.file, new Set());
    const added = kind === "added" ? symbolAt(after) : undefined;
    for (let line = added?.startLine ?? 1; line <= (added?.endLine ?? 0); line++) {
      inFile.add(line);
    }
    for (const { line } of lines.filter(({ sign }) => sign === "+")) {
      inFile.add(line);
    }
  }
  return touched;
}

/**
 * Certain calls first. A function that is passed on, as a callback is, gets called by its signature too. The signature
 * of a type is its bases, which matter to its subtypes.
 */
function callsTo(definition: Definition, graph: Graph): Usage["places"] {
  const isWanted = ({ kind, isResolved }: Edge): boolean =>
    kind === ReferenceKind.Call ||
    (kind === ReferenceKind.Use && isResolved && isCallable(definition.symbol)) ||
    (kind === ReferenceKind.Extends && isType(definition.symbol));
  const calls = graph.referencesTo(definition).filter(isWanted);
  return calls.sort((left, right) => Number(right.isResolved) - Number(left.isResolved));
}

function testsReaching(changed: ReadonlySet<Definition>, graph: Graph): Place[] {
  const tests: Place[] = [];
  const visited = new Set([...changed].filter((definition) => !definition.isTest));
  let frontier = [...visited];
  for (let distance = 0; distance < MAX_TEST_DISTANCE; distance++) {
    const callees = frontier.flatMap((definition) => [definition, ...graph.hierarchy.overriddenBy(definition)]);
    frontier = [];
    for (const edge of callees.flatMap((callee) => graph.edgesTo(callee))) {
      const caller = functionAround(edge.unit, edge.from);
      if (edge.kind !== ReferenceKind.Call || !edge.isResolved || (caller && visited.has(caller))) {
        continue;
      }
      if (caller?.isTest ?? edge.unit.isTest) {
        tests.push({ ...edge, from: caller?.index ?? TOP_LEVEL });
      } else if (caller) {
        frontier.push(caller);
      }
      if (caller) {
        visited.add(caller);
      }
    }
  }
  return tests;
}
