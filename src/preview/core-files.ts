/** The files that a newcomer should read first. */

import { isCallable, isType } from "#core/symbols";
import { centralities } from "#graph/centrality";
import { countUses } from "#graph/edge-rows";
import type { Graph } from "#graph/graph";
import type { Unit } from "#graph/unit";

const NAMED_SYMBOLS = 3;
const SUBSTANCE_POWER = 1.7;
const FACES = 2;
const BEFORE_FACES = 3;
const MIN_FACE_TESTERS = 10;
const MIN_FACE_FOLDER_FILES = 10;
const MIN_FACE_FOLDER_SHARE = 0.1;

export interface CoreFile {
  file: string;
  lines: number;
  dependents: number;
  /** Its most used types and functions. */
  symbols: string[];
}

/** Centrality alone would name small helpers, so a file also has to hold some substance. */
export function coreFiles(graph: Graph, limit: number): CoreFile[] {
  // A library's own code rarely uses its public face, but its tests do.
  const testers = new Map<Unit, number>();
  for (const used of graph.units.flatMap((unit) => (unit.isTest ? graph.dependenciesOf(unit) : []))) {
    testers.set(used, (testers.get(used) ?? 0) + 1);
  }
  const scored = [...graph.index(centralities)].flatMap(([unit, { rank, dependents }]) => {
    const users = dependents + (testers.get(unit) ?? 0);
    const substance = unit.isOwnCode && users > 0 && !unit.facts.macroTable ? graph.summary(unit, substanceOf) : 0;
    const score = Math.sqrt(rank) * users * substance ** SUBSTANCE_POWER;
    return score > 0 ? { unit, dependents, score, testers: testers.get(unit) ?? 0 } : [];
  });
  scored.sort((left, right) => right.score - left.score);
  // The face may be too thin to score, so the files that most tests use have a place near the top.
  const faces = scored.toSorted((left, right) => right.testers - left.testers).slice(0, FACES);
  const tested = faces.filter((file) => file.testers >= MIN_FACE_TESTERS);
  const namesake = namesakeOfLargestFolder(graph);
  const named = scored.filter(({ unit }) => unit === namesake);
  return [...new Set([...scored.slice(0, BEFORE_FACES), ...tested, ...named, ...scored])]
    .slice(0, limit)
    .map(({ unit, dependents }) => ({
      file: unit.file,
      lines: unit.facts.lineCount,
      dependents,
      symbols: mostUsed(graph, unit),
    }));
}

function substanceOf(_graph: Graph, { facts }: Unit): number {
  return facts.symbols.reduce(
    (sum, symbol) => sum + Number(isCallable(symbol) || isType(symbol)) + (symbol.branches ?? 0) / 2,
    0,
  );
}

/** A large folder is often the machinery behind one public type of its name, which that machinery itself seldom uses. */
function namesakeOfLargestFolder(graph: Graph): Unit | undefined {
  const own = graph.units.filter(({ isOwnCode }) => isOwnCode);
  const byFolder = Map.groupBy(own, ({ folder }) => folder);
  const sizes = new Map<string, number>();
  for (const [start, { length }] of byFolder) {
    for (let folder = start; folder !== ""; folder = folder.slice(0, folder.lastIndexOf("/"))) {
      sizes.set(folder, (sizes.get(folder) ?? 0) + length);
    }
  }
  const least = Math.max(MIN_FACE_FOLDER_FILES, own.length * MIN_FACE_FOLDER_SHARE);
  const sized = [...byFolder].flatMap(([folder, units]) => {
    const size = sizes.get(folder) ?? own.length;
    const unit = size >= least ? units.find(definesNamesakeOfFolder) : undefined;
    return unit ? { unit, size } : [];
  });
  return sized.sort((left, right) => right.size - left.size)[0]?.unit;
}

function definesNamesakeOfFolder({ folder, facts }: Unit): boolean {
  const name = folder.slice(folder.lastIndexOf("/") + 1).toLowerCase();
  return facts.symbols.some((symbol) => isType(symbol) && !symbol.isPrivate && symbol.name.toLowerCase() === name);
}

function mostUsed(graph: Graph, unit: Unit): string[] {
  const uses = new Map<string, number>();
  const inside = new Int32Array(unit.facts.symbols.length);
  const outside = new Int32Array(inside.length);
  for (const user of graph.units) {
    countUses(graph.rowsOf(user), unit, user === unit ? inside : outside);
  }
  for (const definition of unit.allDefinitions()) {
    let outer = definition;
    while (outer.parent && outer.parent.symbol.type !== "namespace" && outer.parent.symbol.type !== "module") {
      outer = outer.parent;
    }
    const isForeign = outer.symbol.type === "impl" && !unit.declaredIn(outer.symbol.parent)?.has(outer.symbol.name);
    if (!isForeign && (isCallable(outer.symbol) || isType(outer.symbol) || outer !== definition)) {
      const name = outer.symbol.owner ?? outer.symbol.name;
      const own = outer.symbol.isPrivate ? 0 : (inside[definition.index] as number);
      const count = own + (outside[definition.index] as number);
      uses.set(name, (uses.get(name) ?? 0) + count + Number(isCallable(definition.symbol)));
    }
  }
  return [...uses]
    .sort(([, left], [, right]) => right - left)
    .slice(0, NAMED_SYMBOLS)
    .map(([name]) => name);
}
