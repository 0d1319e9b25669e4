/** The names that several files share without importing each other: those of a package, or of a whole language. */

import { Op } from "#core/links";
import { TOP_LEVEL } from "#core/model";
import { compareText } from "#core/wording";
import { isNamedInParent } from "../declarations.ts";
import type { Definition, Dependency, Unit } from "../unit.ts";
import { MacroTables } from "./macro-tables.ts";
import { isContainer, isNamespace } from "./values.ts";

const NAME_SEPARATOR = /::|[.\\]/;

/** Most paths have one definition, and a list around each would take more room than they do. */
type ByPath = Map<string, Definition | Definition[]>;

export function joinPath(outer: string, name: string): string {
  return outer === "" ? name : `${outer}.${name}`;
}

/** The path of the namespace that a file declares. Packages of one folder are told apart by their group instead. */
export function pathOfFile(unit: Unit): string {
  return unit.rules.sharedScope === "global" ? (unit.links.namespace ?? []).join(".") : "";
}

export function pathOf(definition: Definition): string {
  definition.path ??= joinedPathOf(definition);
  return definition.path;
}

function joinedPathOf(definition: Definition): string {
  const { owner, name } = definition.symbol;
  const own = [owner ?? [], name].flat().flatMap((part) => part.split(NAME_SEPARATOR));
  return joinPath(
    definition.parent ? pathOf(definition.parent) : pathOfFile(definition.unit),
    own.filter(Boolean).join("."),
  );
}

/** Files with equal keys share their names. */
export function groupKey({ rules, folder, links }: Unit): string {
  return rules.sharedScope === "folder" ? `${rules.family} ${folder} ${links.namespace}` : rules.family;
}

/** The key of the group that a file gives names or members to, if it does. */
export function groupFedBy(unit: Unit): string | undefined {
  return unit.rules.sharedScope !== "file" || additionsIn(unit).length > 0 ? groupKey(unit) : undefined;
}

export class SharedNames implements Dependency {
  readonly dependents = new Set<Unit>();
  lastDependent: Unit | undefined = undefined;
  private readonly units: readonly Unit[];
  private definitions: ByPath | undefined;
  private tables: MacroTables | undefined;
  private readonly namespaces = new Set<string>();
  private reexporting: readonly Unit[] | undefined;
  private additions: Map<string, Definition[]> | undefined;

  constructor(units: readonly Unit[]) {
    this.units = units.toSorted((left, right) => (left.path < right.path ? -1 : 1));
  }

  /** Types and namespaces at any depth, and whatever else stands directly in a namespace. */
  at(path: string): readonly Definition[] | undefined {
    this.definitions ??= this.indexPaths();
    this.tables ??= new MacroTables(this.units.filter(({ facts }) => facts.macroTable));
    const known = this.definitions.get(path);
    const found = !known || Array.isArray(known) ? known : [known];
    const macros = this.tables.named(path);
    return !macros
      ? found
      : [...(found ?? []), ...macros].sort((left, right) => compareText(left.unit.path, right.unit.path));
  }

  hasNamespace(path: string): boolean {
    this.definitions ??= this.indexPaths();
    return this.namespaces.has(path);
  }

  /** The out-of-line members and `impl` blocks that add to some type of this name. */
  additionsTo(name: string): readonly Definition[] {
    this.additions ??= Map.groupBy(this.units.flatMap(additionsIn), ownerName);
    return this.additions.get(name) ?? [];
  }

  reexporters(): readonly Unit[] {
    this.reexporting ??= this.units.filter(({ links }) => links.imports.some((entry) => entry.isReexport));
    return this.reexporting;
  }

  private indexPaths(): ByPath {
    const definitions: ByPath = new Map();
    for (const unit of this.units.filter(({ facts }) => !facts.macroTable)) {
      const paths = new Map([[TOP_LEVEL, pathOfFile(unit)]]);
      this.addNamespace(pathOfFile(unit));
      unit.facts.symbols.forEach((symbol, index) => {
        const outer = paths.get(symbol.parent);
        const parent = unit.facts.symbols[symbol.parent];
        const holdsNames = isContainer(symbol) && !symbol.isLocal;
        if (outer === undefined || !(holdsNames || (isNamedInParent(symbol) && (!parent || isNamespace(parent))))) {
          return;
        }
        const definition = unit.definition(index) as Definition;
        const path = holdsNames ? pathOf(definition) : joinPath(outer, symbol.name);
        addAt(definitions, path, definition);
        if (holdsNames) {
          paths.set(index, path);
          this.addNamespace(path.slice(0, Math.max(0, path.lastIndexOf("."))));
        }
      });
      this.addLifted(unit, paths, definitions);
    }
    return definitions;
  }

  /** A scope may bind the name of a member of its own, as C does with those of a plain enum. */
  private addLifted(unit: Unit, paths: ReadonlyMap<number, string>, definitions: ByPath): void {
    for (const { owner, name, term } of unit.links.bindings) {
      const outer = paths.get(owner);
      const member = unit.op(term) === Op.Symbol ? unit.definition(unit.first(term)) : undefined;
      if (outer !== undefined && member?.symbol.type === "enum-member") {
        addAt(definitions, joinPath(outer, name), member);
      }
    }
  }

  private addNamespace(path: string): void {
    for (
      let outer = path;
      outer !== "" && !this.namespaces.has(outer);
      outer = outer.slice(0, Math.max(0, outer.lastIndexOf(".")))
    ) {
      this.namespaces.add(outer);
    }
  }
}

function addAt(definitions: ByPath, path: string, definition: Definition): void {
  const known = definitions.get(path);
  if (Array.isArray(known)) {
    known.push(definition);
  } else {
    definitions.set(path, known ? [known, definition] : definition);
  }
}

function additionsIn(unit: Unit): Definition[] {
  const additions = unit.links.types.filter(({ owner }) => owner !== undefined);
  return additions.map(({ symbol }) => unit.definition(symbol) as Definition);
}

function ownerName({ unit, types, symbol }: Definition): string {
  const term = unit.core(types?.owner ?? 0);
  return unit.isNamed(term) ? unit.nameIn(term) : ((symbol.owner ?? symbol.name).split(NAME_SEPARATOR).at(-1) ?? "");
}
