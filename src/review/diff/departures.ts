/** Works out what a diff took away or moved, and has each of those traced. */

import { ReferenceKind } from "#core/links";
import { type FileFacts, TOP_LEVEL } from "#core/model";
import { qualifiedName } from "#core/symbols";
import { type Site as Place, referencesIn } from "#graph/edges";
import { type Definition, Unit } from "#graph/unit";
import { languageById, languageOfPath } from "#languages/registry";
import { spelledName } from "../divergence/calls.ts";
import { brokenImports, danglingUses, orphansOf, type Transition } from "./leftovers.ts";
import { type Diff, type FileChange, type Site, type SymbolChange, symbolAt, symbolsOf } from "./model.ts";
import { definitionAt, type ImpactSetting, MAX_TRACED_SYMBOLS, type Usage } from "./tracing.ts";

export interface Leftovers {
  /** Uses of what was removed, renamed or moved, which now lead nowhere. */
  dangling: Usage[];
  /** Imports that a moved or deleted file broke, by their specifier, unless `dangling` has their line. */
  imports: Usage[];
  orphans: Definition[];
  /** How many symbols were past the limit. */
  untraced: number;
}

/** The source files that are no longer where they were. */
export function vacatedCode(diff: Diff): FileChange[] {
  const vacated = diff.files.filter(({ status }) => status === "renamed" || status === "deleted");
  return vacated.filter(({ file }) => languageOfPath(file)?.resolution !== undefined);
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

export async function findLeftovers(setting: ImpactSetting, changes: readonly SymbolChange[]): Promise<Leftovers> {
  const { diff, prefix, after } = setting;
  const departed = changes.filter(hasDeparted);
  const vacated = vacatedCode(diff);
  const renamed = vacated.filter(({ status }) => status === "renamed");
  const lostNames = namesCalledLess(diff);
  if (departed.length + vacated.length + lostNames.size === 0) {
    return { dangling: [], imports: [], orphans: [], untraced: 0 };
  }
  const before = await setting.before();
  const newNames = new Map(renamed.map((change) => [prefix + change.before?.file, prefix + change.file]));
  const transition: Transition = { before, after, successorOf: ({ file }) => after.unitOf(newNames.get(file) ?? file) };
  const oldUnits = (files: Diff["files"]): Unit[] =>
    files.flatMap((change) => (change.before && before.unitOf(prefix + change.before.file)) ?? []);
  const isImportable = ({ symbol }: Definition): boolean => symbol.parent === TOP_LEVEL && symbol.type !== "imports";
  const newFiles = new Map<Definition, string | undefined>();
  for (const definition of oldUnits(renamed).flatMap((unit) => unit.allDefinitions().filter(isImportable))) {
    newFiles.set(definition, newNames.get(definition.unit.file));
  }
  for (const change of departed) {
    for (const definition of definitionAt(before, prefix, change.before)) {
      newFiles.set(definition, change.kind === "moved" ? prefix + change.after?.version.file : undefined);
    }
  }
  const dangling = [...newFiles].slice(0, MAX_TRACED_SYMBOLS).map(([definition, file]) => ({
    name: definition.qualifiedName,
    movedTo: file === definition.unit.file ? undefined : file,
    places: danglingUses(definition, transition),
  }));
  const imports = vacated.length > 0 ? furtherImports(transition, dangling) : [];
  const orphans = orphansOf(oldUnits(diff.files), lostNames, transition);
  return { dangling, imports, orphans, untraced: newFiles.size - dangling.length };
}

function furtherImports(transition: Transition, dangling: readonly Usage[]): Usage[] {
  const keyOf = ({ unit, line }: Place): string => `${line} ${unit.file}`;
  const named = new Set(dangling.flatMap(({ places }) => places.map(keyOf)));
  const byLine = new Map(brokenImports(transition).map((place) => [`${keyOf(place)} ${place.specifier}`, place]));
  const further = byLine.values().filter((place) => !named.has(keyOf(place)));
  return [...Map.groupBy(further, ({ specifier }) => specifier)].map(([name, places]) => ({ name, places }));
}
