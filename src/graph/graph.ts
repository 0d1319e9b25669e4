/**
 * The questions that features can put to a project's code.
 *
 * A whole graph comes from `GraphStore` and can be asked at any time. One that loads on demand is lent only for the
 * length of a question, by `OnDemandGraph`.
 */

import { type Import, Op, ReferenceKind } from "#core/links";
import { addTo, valueAt } from "#core/maps";
import { mayDefineMethod } from "#languages/shared/declarations";
import type { ProjectLayout } from "#project/layout";
import { packEdges, resolvedFiles, unpackEdges } from "./edge-rows.ts";
import { type Misfit, misfitOf } from "./resolve/arguments.ts";
import { type DeadEnd, DeadEnds } from "./resolve/dead-ends.ts";
import { Doubts } from "./resolve/doubts.ts";
import { edgesOf } from "./resolve/edges.ts";
import { Hierarchy } from "./resolve/hierarchy.ts";
import { importersOf, linkImport, takenBy } from "./resolve/imports.ts";
import { Kin } from "./resolve/kin.ts";
import { type Program, wordOf } from "./resolve/program.ts";
import { Resolver } from "./resolve/resolver.ts";
import { pathOf } from "./resolve/shared-names.ts";
import { spellingsOf } from "./resolve/spellings.ts";
import { Ties } from "./resolve/ties.ts";
import { Usages } from "./resolve/usages.ts";
import { definitionIn, type Referent } from "./resolve/values.ts";
import type { Definition, Edge, EdgeRows, ImportLink, Reference, Site, Unit } from "./unit.ts";

export type { Tie, Ties } from "./resolve/ties.ts";

/** One name can have hundreds of definitions, as in a kernel's architectures. Edges to all would fill the memory. */
const MAX_KEPT_GUESSES = 12;
/** Guessing which method an unknown receiver has is not worth parsing more files than this. */
const MAX_FILES_FOR_A_GUESS = 40;
const MAX_FILES_FOR_A_HELP = 200;
const NO_EDGES = packEdges([]);

/** Lends a graph that holds whatever the question needs. The question may be run several times. */
export interface GraphReader {
  ask<Answer>(question: (graph: Graph) => Answer): Promise<Answer>;
}

export class Graph implements GraphReader {
  readonly layout: ProjectLayout;
  /** The files of a whole graph that there was no time to resolve. They have no edges. */
  readonly unreached = new Set<Unit>();
  private readonly program: Program;
  private readonly resolver: Resolver;
  private readonly hierarchy: Hierarchy;
  private readonly usages: Usages;
  private indexes = new Map<unknown, unknown>();

  constructor(program: Program) {
    this.layout = program.layout;
    this.program = program;
    this.resolver = new Resolver(program);
    this.hierarchy = new Hierarchy(this.resolver);
    this.usages = new Usages(this.resolver, this.hierarchy);
  }

  async ask<Answer>(question: (graph: Graph) => Answer): Promise<Answer> {
    return question(this);
  }

  /** Every loaded file in a language that has references, in path order. */
  get units(): readonly Unit[] {
    return this.index(Graph.sortedUnits);
  }

  /** Builds something from a whole graph once, and keeps it until a file changes. `build` is also its key. */
  index<Index>(build: (graph: Graph) => Index): Index {
    return valueAt(this.indexes, build, () => build(this)) as Index;
  }

  /** The same for one file, until its edges can have changed. An index made of these is quick to build again. */
  summary<Summary>(unit: Unit, build: (graph: Graph, unit: Unit) => Summary): Summary {
    if (this.unreached.has(unit)) {
      return build(this, unit);
    }
    unit.derived.summaries ??= new Map();
    return valueAt(unit.derived.summaries, build, () => build(this, unit)) as Summary;
  }

  dropIndexes(): void {
    this.indexes = new Map();
  }

  /** `file` is relative to the root. */
  unitOf(file: string): Unit | undefined {
    return this.program.unitAt(this.layout.pathOf(file));
  }

  /** The files, in any language, whose text may hold a name. */
  unitsHolding(name: string): Unit[] {
    return this.program.unitsHolding({ word: wordOf(name) });
  }

  /** A file's calls, bases and imported names, where they lead to definitions in the project. */
  edgesIn(unit: Unit): readonly Edge[] {
    return unpackEdges(unit, this.rowsOf(unit));
  }

  /** The same, as they are kept. */
  rowsOf(unit: Unit): EdgeRows {
    if (this.unreached.has(unit)) {
      return NO_EDGES;
    }
    unit.derived.edges ??= this.program.within(unit, () => {
      const references = unit.references((kind) => kind !== ReferenceKind.Use && kind !== ReferenceKind.Declaration);
      return packEdges(edgesOf(this.resolver, references, { most: MAX_KEPT_GUESSES }));
    });
    return unit.derived.edges;
  }

  edgesAt(references: readonly Reference[]): Edge[] {
    return edgesOf(this.resolver, references, { most: MAX_KEPT_GUESSES });
  }

  /** The calls, subtypes and imports that name one of the definitions. `referencesTo` is complete. */
  edgesTo(definitions: readonly Definition[]): Edge[] {
    if (this.program.needs) {
      const edges = this.usages.edgesTo(definitions);
      return edges.filter(({ kind }) => kind !== ReferenceKind.Use && kind !== ReferenceKind.Declaration);
    }
    return definitions.flatMap((definition) => this.index(edgesByTarget).get(definition) ?? []);
  }

  /** Everything that refers to a definition or may do so: also plain uses, unknown receivers and dynamic dispatch. */
  referencesTo(definition: Definition): Edge[] {
    return this.usages.referencesTo(definition);
  }

  /** Whether too little is known about a member's receiver to rule out any member of that name. */
  isOpen({ unit, term, isImplied }: Reference): boolean {
    return !isImplied && this.resolver.calls.isOpen(unit, term);
  }

  /** Whether a reference leads to no definition, module or variable of the project. */
  leadsNowhere({ unit, term }: Reference): boolean {
    const isOwn = this.resolver
      .referents(unit, term)
      .some(
        (found) => found.kind === "module" || (found.kind === "binding" && found.unit.op(found.term) !== Op.Import),
      );
    return !isOwn && this.resolver.calls.named(unit, term).length === 0;
  }

  /** Whether it adds to a type that the project does not define, so that any value may have it. */
  extendsForeignType(definition: Definition): boolean {
    return new Doubts(this.resolver, this.hierarchy, definition).extendsForeignType;
  }

  /** For a prototype, the definitions that give it a body. */
  bodiesOf(definition: Definition): Definition[] {
    return this.usages.bodiesOf(definition);
  }

  /** The path of names that leads to a definition from the top of its namespace. */
  pathOf(definition: Definition): string {
    return pathOf(definition);
  }

  /** A type's own or inherited members and attributes of a name, nearest first. */
  membersOf(type: Definition, name: string): Definition[] {
    const members = this.resolver.members.ofType(type, name);
    return [
      ...new Set(members.flatMap((found) => (found.kind === "binding" ? found.attribute : definitionIn(found)) ?? [])),
    ];
  }

  /** The methods that a call in `from` may mean if its receiver is unknown. Nothing if the name is too common to tell. */
  methodsNamed(name: string, from: Unit): Definition[] | undefined {
    const word = wordOf(name);
    const search = { word, family: from.rules.family, pattern: mayDefineMethod(word), limit: MAX_FILES_FOR_A_GUESS };
    const units = this.program.unitsHolding(search);
    const methods = units
      .flatMap((unit) => unit.definitionsNamed(name))
      .filter(({ symbol }) => symbol.type === "method");
    return this.program.isOverLimit(search) ? undefined : methods;
  }

  /** Whether so many files hold its name that a search which is only a help should not parse them. */
  isWidespread({ symbol, unit }: Definition): boolean {
    const search = { word: wordOf(symbol.name), family: unit.rules.family, limit: MAX_FILES_FOR_A_HELP };
    return this.program.isOverLimit(search);
  }

  /** The definitions that must keep one name with this one, itself first. */
  kinOf(definition: Definition): Set<Definition> {
    return new Kin(this.resolver, this.hierarchy, this.usages).of(definition);
  }

  /** The other definitions of its name in its own scope, but for overloads. */
  rivalsOf(definition: Definition): Definition[] {
    return new Kin(this.resolver, this.hierarchy, this.usages).rivalsOf(definition);
  }

  tiesTo(kin: ReadonlySet<Definition>): Ties {
    return new Ties(this.resolver, this.hierarchy, kin);
  }

  /** The definitions and attributes that a reference names, of overloads only those that fit. */
  targetsOf(reference: Reference): Definition[] {
    const { unit, term } = reference;
    const named = this.resolver.calls.named(unit, term);
    const edges = edgesOf(this.resolver, [reference]).filter(({ target }) => named.includes(target));
    const referents = this.resolver.referents(unit, term);
    const attributes = referents.flatMap((found) => (found.kind === "binding" && found.attribute) || []);
    return [...new Set([...edges.map(({ target }) => target), ...attributes])];
  }

  /** The files of the modules that a term stands for. */
  modulesAt(unit: Unit, term: number): string[] {
    return this.resolver.values(unit, term).flatMap((value) => (value.kind === "module" ? value.paths : []));
  }

  /** The imports of its own file that bind a name. */
  importsBehind({ unit, term }: Reference): Import[] {
    const isOwnImport = (found: Referent): boolean =>
      found.kind === "binding" && found.unit === unit && unit.op(found.term) === Op.Import;
    const bindings = this.resolver.referents(unit, term).filter(isOwnImport) as { term: number }[];
    return bindings.map((binding) => unit.links.imports[unit.first(binding.term)] as Import);
  }

  deadEndOf(reference: Reference): DeadEnd | undefined {
    return new DeadEnds(this.resolver).of(reference);
  }

  misfitOf(call: Reference): Misfit | undefined {
    return misfitOf(this.resolver, call);
  }

  /** The type that a member belongs to, wherever it is written. */
  ownerOf(member: Definition): Definition | undefined {
    return this.hierarchy.ownerOf(member);
  }

  /** The names of a type's bases from other projects: at any remove. */
  foreignBasesOf(type: Definition): string[] {
    const { members } = this.resolver;
    return members.lineageOf(type).flatMap((ancestor) => members.foreignBasesOf(ancestor));
  }

  /** The other ways in which code spells a name, where the language ignores case. */
  spellingsOf(definition: Definition): string[] {
    return spellingsOf(definition, this.program);
  }

  /** The files that an import names. */
  locate(unit: Unit, specifier: string): readonly string[] {
    return this.program.locate(unit, specifier);
  }

  /** At least the files that import a file. */
  possibleImportersOf(unit: Unit): Unit[] {
    return this.program.possibleImportersOf(unit);
  }

  /** The files that import by a pattern, and so may load a file without holding a clue to it. */
  patternImportersOf(unit: Unit): Unit[] {
    return this.program.patternImportersOf(unit);
  }

  implementersOf(type: Definition): Definition[] {
    return this.hierarchy.implementersOf(type);
  }

  overridesOf(member: Definition): Definition[] {
    return this.hierarchy.overridesOf(member);
  }

  overriddenBy(method: Definition): Definition[] {
    return this.hierarchy.overriddenBy(method);
  }

  /** A file's imports, with those of the project's files that each one means. */
  importsOf(unit: Unit): readonly ImportLink[] {
    unit.derived.imports ??= this.program.within(unit, () =>
      unit.links.imports.map((_entry, index) => linkImport(this.resolver, unit, index)),
    );
    return unit.derived.imports;
  }

  /** The definitions that the import at a position of a file takes. */
  takenBy(unit: Unit, index: number): Definition[] {
    return takenBy(this.resolver, unit, index);
  }

  /** The imports of these files by others, and where no import is needed, each other file's first use of them. */
  importersOf(units: readonly Unit[]): Site[] {
    return importersOf(this.resolver, units);
  }

  /** The files that a file relies on: those that define what it imports, calls and extends. */
  dependenciesOf(unit: Unit): readonly Unit[] {
    return this.unreached.has(unit) ? [] : this.summary(unit, dependencies);
  }

  private static sortedUnits(graph: Graph): Unit[] {
    return graph.program.units.sort((left, right) => (left.file < right.file ? -1 : 1));
  }
}

function dependencies(graph: Graph, unit: Unit): Unit[] {
  // An import of a whole package says little about each of its files.
  const imported = graph
    .importsOf(unit)
    .flatMap(({ loads, reaches }) => (reaches.length > 0 || loads.length > 2 ? reaches : loads));
  return [...new Set([...imported, ...resolvedFiles(graph.rowsOf(unit))])].filter((other) => other !== unit);
}

function edgesByTarget(graph: Graph): Map<Definition, Edge[]> {
  const byTarget = new Map<Definition, Edge[]>();
  for (const unit of graph.units) {
    for (const edge of graph.edgesIn(unit)) {
      addTo(byTarget, edge.target, edge);
    }
  }
  return byTarget;
}
