/**
 * The files that names are resolved among, and who has relied on which of them.
 *
 * Every lookup is answered from the files that are loaded. Where those are not all, it first notes what it needs.
 */

import { valueAt } from "#core/maps";
import type { FileFacts } from "#core/model";
import { languageById } from "#languages/registry";
import { sharesFamily } from "#languages/resolution";
import type { ProjectLayout } from "#project/layout";
import { wordsIn } from "#text/words";
import type { FileSearch, Needs } from "../needs.ts";
import { type Definition, type Dependency, Derived, Unit } from "../unit.ts";
import { Includes } from "./includes.ts";
import { groupFedBy, groupKey, SharedNames } from "./shared-names.ts";
import { NOTHING } from "./values.ts";

/** The word by which a text search finds a name such as `valid?` or `$price`. Empty for an operator. */
export function wordOf(name: string): string {
  return wordsIn(name).reduce((longest, word) => (word.length > longest.length ? word : longest), "");
}

export class Program {
  readonly layout: ProjectLayout;
  /** Absent where every file is given. */
  readonly needs: Needs | undefined;
  /** The file whose term is being evaluated. It comes to depend on whatever is read meanwhile. */
  reader: Unit | undefined = undefined;
  /** Files that exist and were needed, but whose facts were not given. */
  readonly missed = new Set<string>();
  /** Those that have been asked for, by `groupKey`. */
  readonly groups = new Map<string, SharedNames>();
  private readonly unitsByPath = new Map<string, Unit>();
  private readonly groupOfUnit = new Map<Unit, SharedNames>();
  private readonly retired = new Set<Unit>();
  private readonly included = new Includes();
  private unitsByGroup: Map<string, Unit[]> | undefined;

  constructor(layout: ProjectLayout, needs?: Needs) {
    this.layout = layout;
    this.needs = needs;
  }

  /** In the order in which their files were first given. */
  get units(): Unit[] {
    return [...this.unitsByPath.values()];
  }

  peek(path: string): Unit | undefined {
    return this.unitsByPath.get(path);
  }

  unitAt(path: string): Unit | undefined {
    const unit = this.unitsByPath.get(path);
    if (!unit && this.layout.has(path)) {
      this.missed.add(path);
      this.needs?.file(path);
    }
    return unit && this.use(unit);
  }

  isPending(path: string): boolean {
    return this.needs?.files.has(path) === true;
  }

  /** The files that a search finds. Of a whole program, those whose code holds the word. */
  unitsHolding(search: FileSearch): Unit[] {
    if (this.needs) {
      return this.needs.search(search).flatMap((path) => this.unitsByPath.get(path) ?? []);
    }
    const { word, family } = search;
    return this.units.filter((unit) => sharesFamily(unit.rules, family ?? unit.rules.family) && spells(unit, word));
  }

  isOverLimit(search: FileSearch): boolean {
    return this.needs?.isOverLimit(search) === true;
  }

  /** At least the files that import a file. */
  possibleImportersOf({ path, rules }: Unit): Unit[] {
    if (!this.needs) {
      return this.units;
    }
    const stem = path.slice(path.lastIndexOf("/") + 1).replace(/(?<=.)\.[^.]*$/, "");
    const { words, below } = rules.importClues?.(path, this.layout) ?? { words: [stem] };
    const named = words.flatMap((word) => this.unitsHolding({ word, family: rules.family }));
    const near = below === undefined ? [] : this.layout.filesBelow(below).flatMap((other) => this.unitAt(other) ?? []);
    return [...new Set([...named, ...near])];
  }

  patternImportersOf({ rules: { patternImports = [], family } }: Unit): Unit[] {
    return patternImports.flatMap((search) => this.unitsHolding({ ...search, family }));
  }

  /** The definitions at a path of shared names, as `from` sees them. */
  definitionsAt(from: Unit, path: string): readonly Definition[] {
    this.needDeclarations(from, path, "declaration");
    return this.sharedNames(from).at(path) ?? NOTHING;
  }

  hasNamespace(from: Unit, path: string): boolean {
    const isKnown = this.sharedNames(from).hasNamespace(path);
    if (!isKnown && from.rules.sharedScope === "global") {
      this.needDeclarations(from, path, "namespace");
    }
    return isKnown;
  }

  /** The out-of-line members and `impl` blocks that add to some type of this name. */
  additionsTo(from: Unit, name: string): readonly Definition[] {
    this.needDeclarations(from, name, "declaration");
    return this.sharedNames(from).additionsTo(name);
  }

  /** The files that have an import which holds for all files. */
  projectWideImporters(from: Unit): readonly Unit[] {
    const word = from.rules.projectWideImportWord;
    if (word === undefined) {
      return NOTHING;
    }
    this.needDeclarations(from, word, "declaration");
    return this.sharedNames(from).reexporters();
  }

  /** The files that an import names. */
  locate(unit: Unit, specifier: string): readonly string[] {
    return valueAt(unit.located, specifier, () => unit.rules.locate?.(specifier, unit.path, this.layout) ?? []);
  }

  /** Whether a file is the other, or includes it directly or not. */
  includes(from: Unit, other: Unit): boolean {
    if (from.path === other.path || !from.rules.scanIncludes) {
      return from.path === other.path;
    }
    return this.included.has(from.path, other.path, (path) => this.directIncludes(path, from));
  }

  /** Gives a file new facts, or none, and forgets what was derived from the old ones. */
  update(file: string, facts: FileFacts | undefined): boolean {
    const path = this.layout.pathOf(file);
    const old = this.unitsByPath.get(path);
    const rules = facts?.links && languageById(facts.language)?.resolution;
    if (old ? old.given === facts : !rules) {
      return false;
    }
    const unit = facts?.links && rules ? new Unit(path, file, facts, facts.links, rules) : undefined;
    if (unit) {
      this.unitsByPath.set(path, unit);
    } else {
      this.unitsByPath.delete(path);
    }
    this.unitsByGroup = undefined;
    if (!this.needs) {
      this.included.forget(path);
    }
    if (!old && this.missed.has(path)) {
      this.forgetAll();
    }
    if (old) {
      this.retire(old);
    }
    if (unit && this.groups.size > 0) {
      this.forgetGroup(groupFedBy(unit));
    }
    return true;
  }

  use<Used extends Dependency>(dependency: Used): Used {
    const { reader } = this;
    if (reader && reader !== dependency.lastDependent && reader !== (dependency as Dependency)) {
      dependency.dependents.add(reader);
      dependency.lastDependent = reader;
    }
    return dependency;
  }

  /** Runs `derive` for a result that is kept with `unit`. */
  within<Result>(unit: Unit, derive: () => Result): Result {
    const outer = this.reader;
    this.reader = unit;
    const result = derive();
    this.reader = outer;
    return result;
  }

  group(key: string): SharedNames {
    this.unitsByGroup ??= Map.groupBy(this.unitsByPath.values(), groupKey);
    return valueAt(this.groups, key, () => new SharedNames(this.unitsByGroup?.get(key) ?? []));
  }

  forgetGroup(key: string | undefined): void {
    const shared = key === undefined ? undefined : this.groups.get(key);
    if (key !== undefined && shared) {
      this.groups.delete(key);
      this.groupOfUnit.clear();
      this.forget(shared);
    }
  }

  /** Drops what was derived from something, and what was derived from that. */
  forget(changed: Dependency): void {
    const waiting = [changed];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      for (const dependent of next.dependents) {
        dependent.derived = new Derived();
        waiting.push(dependent);
      }
      next.dependents.clear();
      next.lastDependent = undefined;
    }
  }

  forgetAll(): void {
    this.missed.clear();
    for (const unit of this.unitsByPath.values()) {
      unit.derived = new Derived();
    }
  }

  /** Lets go of the replaced files, which whatever they once read would otherwise keep in memory. */
  sweep(): void {
    if (this.retired.size === 0) {
      return;
    }
    for (const dependency of [...this.unitsByPath.values(), ...this.groups.values()]) {
      dependency.lastDependent = undefined;
      for (const old of dependency.dependents.intersection(this.retired)) {
        dependency.dependents.delete(old);
      }
    }
    this.retired.clear();
  }

  private sharedNames(unit: Unit): SharedNames {
    return this.use(valueAt(this.groupOfUnit, unit, () => this.group(groupKey(unit))));
  }

  private needDeclarations({ rules, folder }: Unit, path: string, place: FileSearch["place"]): void {
    if (this.needs && rules.scanDeclarations) {
      const [word = "", inside] = path.split(".").reverse().map(wordOf);
      const scope = { family: rules.family, folder: rules.sharedScope === "folder" ? folder : undefined };
      this.needs.search({ word, inside: inside || undefined, place, ...scope });
    }
  }

  /** Parsing every header that a file includes would cost more than all else, so on demand they are only scanned. */
  private directIncludes(path: string, { rules }: Unit): readonly string[] {
    const { needs, layout } = this;
    if (needs) {
      const locate = (specifier: string): readonly string[] => rules.locate?.(specifier, path, layout) ?? [];
      return rules.scanIncludes?.(needs.textAt(path)).flatMap(locate) ?? NOTHING;
    }
    const unit = this.unitsByPath.get(path);
    return unit?.links.imports.flatMap(({ specifier }) => this.locate(unit, specifier)) ?? NOTHING;
  }

  private retire(old: Unit): void {
    this.forget(old);
    this.forgetGroup(groupFedBy(old));
    this.groupOfUnit.delete(old);
    this.retired.add(old);
  }
}

function spells({ links, facts }: Unit, word: string): boolean {
  const holds = (name: string | undefined): boolean => name?.includes(word) === true;
  return (
    holds(links.namesAsJson) ||
    links.imports.some(({ name, specifier }) => holds(name) || holds(specifier)) ||
    links.bindings.some(({ name }) => holds(name)) ||
    facts.symbols.some(({ name }) => holds(name))
  );
}
