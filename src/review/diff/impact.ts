/** What a change means for the code around it, by the call graphs before and after. */

import { ReferenceKind } from "#core/links";
import { type FileFacts, TOP_LEVEL } from "#core/model";
import { isCallable, isType, qualifiedName } from "#core/symbols";
import { type Edge, type Site as Place, referencesIn } from "#graph/edges";
import type { Graph } from "#graph/graph";
import { type Definition, Unit } from "#graph/unit";
import { languageById, languageOfPath } from "#languages/registry";
import { functionAround, spelledName } from "../divergence/calls.ts";
import { type Divergence, findDivergences } from "../divergence/find.ts";
import { danglingUses, orphansOf, type Transition } from "./leftovers.ts";
import { type Diff, type Site, type SymbolChange, symbolAt, symbolsOf } from "./model.ts";

/** How many calls may lie between a test and the change. From further away, nearly every test reaches everything. */
const MAX_TEST_DISTANCE = 4;
/** Each costs a pass over the project. */
const MAX_TRACED_SYMBOLS = 200;

export interface Usage {
  name: string;
  places: (Place & { isResolved?: boolean })[];
}

export interface Impact {
  /** Uses of what was removed, renamed or moved, which now lead nowhere. */
  dangling: Usage[];
  /** Calls to a changed signature, on lines that the change did not touch. */
  callers: Usage[];
  orphans: Definition[];
  divergences: Divergence[];
  /** Nearest first. */
  tests: Place[];
  /** How many removals and signatures were past the limit. */
  untraced: number;
}

export interface ImpactSetting {
  diff: Diff;
  /** The way from the graphs' root to the diff's folder and a slash, or nothing. */
  prefix: string;
  after: Graph;
  /** Built only for a change that takes something away. */
  before(): Promise<Graph>;
}

function codeChanges(diff: Diff): SymbolChange[] {
  const changes = diff.files.flatMap(({ symbols }) => symbols);
  return changes.filter(({ before, after, isCosmetic }) => !isCosmetic && (after ?? before)?.version.facts?.links);
}

export function needsGraph(diff: Diff): boolean {
  const isMovedCode = diff.files.some(({ status, file }) => status === "renamed" && isCodePath(file));
  return isMovedCode || codeChanges(diff).length > 0;
}

function isCodePath(file: string): boolean {
  return languageOfPath(file)?.resolution !== undefined;
}

function definitionAt(graph: Graph, prefix: string, site: Site | undefined): Definition[] {
  const definition = site && graph.unitOf(prefix + site.version.file)?.definition(site.index);
  // The file may have been saved again since it was compared.
  return definition && definition.symbol.name === symbolAt(site)?.name ? [definition] : [];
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
  const { dangling, orphans, untraced } = await findLeftovers(setting, changes);
  const isUsed = ({ places }: Usage): boolean => places.length > 0;
  return {
    dangling: dangling.filter(isUsed),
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

function hasDeparted({ before, after }: SymbolChange): boolean {
  const addressOf = (site: Site | undefined): string | undefined =>
    site && `${site.version.file} ${qualifiedName(symbolsOf(site.version), site.index)}`;
  const symbol = symbolAt(before);
  return symbol !== undefined && symbol.type !== "imports" && addressOf(before) !== addressOf(after);
}

/** The names that the changed files call less often than they did. */
function namesCalledLess(diff: Diff): Set<string> {
  const balance = new Map<string, number>();
  const count = (file: string, facts: FileFacts | undefined, sign: number): void => {
    const rules = facts && languageById(facts.language)?.resolution;
    const unit = facts?.links && rules && new Unit(file, file, facts, facts.links, rules);
    for (const { term } of unit && !unit.isTest ? referencesIn(unit, (kind) => kind === ReferenceKind.Call) : []) {
      const name = spelledName(unit as Unit, term) ?? "";
      balance.set(name, (balance.get(name) ?? 0) + sign);
    }
  };
  for (const { file, before, after } of diff.files) {
    count(file, before?.facts, -1);
    count(file, after?.facts, 1);
  }
  return new Set(balance.keys().filter((name) => (balance.get(name) ?? 0) < 0));
}

async function findLeftovers(
  setting: ImpactSetting,
  changes: readonly SymbolChange[],
): Promise<Pick<Impact, "dangling" | "orphans" | "untraced">> {
  const { diff, prefix, after } = setting;
  const departed = changes.filter(hasDeparted);
  const renamed = diff.files.filter(({ status, file }) => status === "renamed" && isCodePath(file));
  const lostNames = namesCalledLess(diff);
  if (departed.length + renamed.length + lostNames.size === 0) {
    return { dangling: [], orphans: [], untraced: 0 };
  }
  const before = await setting.before();
  const newNames = new Map(renamed.map((change) => [prefix + change.before?.file, prefix + change.file]));
  const transition: Transition = { before, after, successorOf: ({ file }) => after.unitOf(newNames.get(file) ?? file) };
  const oldUnits = (files: Diff["files"]): Unit[] =>
    files.flatMap((change) => (change.before && before.unitOf(prefix + change.before.file)) ?? []);
  const isImportable = ({ symbol }: Definition): boolean => symbol.parent === TOP_LEVEL && symbol.type !== "imports";
  const gone = new Set([
    ...departed.flatMap((change) => definitionAt(before, prefix, change.before)),
    ...oldUnits(renamed).flatMap((unit) => unit.allDefinitions().filter(isImportable)),
  ]);
  const dangling = [...gone]
    .slice(0, MAX_TRACED_SYMBOLS)
    .map((definition) => ({ name: definition.qualifiedName, places: danglingUses(definition, transition) }));
  const orphans = orphansOf(oldUnits(diff.files), lostNames, transition);
  return { dangling, orphans, untraced: gone.size - dangling.length };
}
