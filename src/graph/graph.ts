/** The call graph of one folder. Features get one from `GraphStore`, and ask it their questions here. */

import { Op, ReferenceKind } from "#core/links";
import { addTo, valueAt } from "#core/maps";
import type { FileFacts } from "#core/model";
import { isCallable } from "#core/symbols";
import { pacer, type Task } from "#core/task";
import { type Edge, edgesOf, type Reference, referencesIn } from "./edges.ts";
import { Hierarchy } from "./hierarchy.ts";
import type { ProjectLayout } from "./layout.ts";
import { takes } from "./resolve/calls.ts";
import { Resolver } from "./resolve/resolver.ts";
import type { Value } from "./resolve/values.ts";
import { World } from "./resolve/world.ts";
import type { Definition, Unit } from "./unit.ts";

/** One name can have hundreds of definitions, as in a kernel's architectures. Edges to all would fill the memory. */
const MAX_KEPT_GUESSES = 12;

export class Graph {
  readonly layout: ProjectLayout;
  readonly resolver: Resolver;
  /** The files that the last `resolve` had no time for. */
  readonly unreached = new Set<Unit>();
  readonly world: World;
  /** How many times a file's edges have been worked out. */
  resolvedCount = 0;
  /** Indexes over the whole graph, which any change drops. */
  private indexes = new Map<unknown, unknown>();

  constructor(layout: ProjectLayout) {
    this.layout = layout;
    this.world = new World(layout);
    this.resolver = new Resolver(this.world);
  }

  /** Every file in a language that has references, in path order. */
  get units(): readonly Unit[] {
    return this.index(sortedUnits);
  }

  get hierarchy(): Hierarchy {
    return this.index(hierarchyOf);
  }

  /** `file` is relative to the root. */
  unitOf(file: string): Unit | undefined {
    return this.world.peek(this.layout.pathOf(file));
  }

  /** Builds something from the whole graph once, and keeps it until a file changes. `build` is also its key. */
  index<Index>(build: (graph: Graph) => Index): Index {
    return valueAt(this.indexes, build, () => build(this)) as Index;
  }

  /** Only what was derived from the file's old facts will be resolved again. */
  update(file: string, facts: FileFacts | undefined): void {
    if (this.world.update(file, facts)) {
      this.indexes = new Map();
    }
  }

  /** Resolves every file, in slices that let other calls through. Those that the deadline cuts off get no edges. */
  async resolve(task: Task): Promise<void> {
    const pause = pacer(task);
    this.world.sweep();
    if (this.unreached.size > 0) {
      this.unreached.clear();
      this.indexes = new Map();
    }
    for (const unit of this.units) {
      if (!unit.derived.edges && performance.now() > task.deadline) {
        this.unreached.add(unit);
      }
      this.edgesIn(unit);
      const paused = pause();
      if (paused) {
        await paused;
      }
    }
  }

  /** A file's calls, bases and imported names, where they lead to definitions in the project. */
  edgesIn(unit: Unit): readonly Edge[] {
    if (this.unreached.has(unit)) {
      return [];
    }
    unit.derived.edges ??= this.world.within(unit, () => {
      this.resolvedCount++;
      const references = referencesIn(unit, (kind) => kind !== ReferenceKind.Use);
      return edgesOf(this.resolver, references, MAX_KEPT_GUESSES);
    });
    return unit.derived.edges;
  }

  /** The calls in a symbol's own body, not in the symbols inside it. */
  callsFrom({ unit, index }: Definition): Edge[] {
    return this.edgesIn(unit).filter((edge) => edge.from === index && edge.kind === ReferenceKind.Call);
  }

  /** The calls, subtypes and imports that name a definition. This is cheap; `referencesTo` is complete. */
  edgesTo(definition: Definition): readonly Edge[] {
    return this.index(edgesByTarget).get(definition) ?? [];
  }

  /** Everything that refers to a definition or may do so: also plain uses, unknown receivers and dynamic dispatch. */
  referencesTo(definition: Definition): Edge[] {
    const direct = this.edgesTo(definition);
    const importers = direct.filter(({ kind }) => kind === ReferenceKind.Import).map(({ unit }) => unit);
    const units = new Set([definition.unit, ...importers, ...this.unitsMentioning(definition)]);
    const keptLines = new Set(direct.map(({ unit, line }) => `${line} ${unit.file}`));
    const isNew = ({ kind, unit, line }: Edge): boolean =>
      kind === ReferenceKind.Use || !keptLines.has(`${line} ${unit.file}`);
    const others = [...units].flatMap((unit) => this.namingsIn(unit, definition)).filter(isNew);
    return [...direct, ...others, ...this.guessesAt(definition)];
  }

  /** The references that name no definition or an overridden one, and may mean this one when the code runs. */
  guessesAt(definition: Definition): Edge[] {
    const units = this.isMember(definition) ? this.unitsMentioning(definition) : [];
    const open = units.flatMap((unit) => this.openReferences(unit, definition.symbol.name));
    const toBases = this.hierarchy.overriddenBy(definition).flatMap((base) => this.edgesTo(base));
    const extended = this.extendsForeignType(definition)
      ? units.flatMap((unit) => this.unresolvedNames(unit, definition.symbol.name))
      : [];
    const dispatched = toBases.filter(({ isImplied, isFixed }) => !isImplied && !isFixed);
    const foreign = this.callsOnForeignTypes(units, definition);
    return [...open, ...extended, ...dispatched, ...foreign].map((site) => ({
      ...site,
      target: definition,
      isResolved: false,
    }));
  }

  /** The references to a member whose receiver is unknown, so that any member of that name may be meant. */
  openReferences(unit: Unit, name?: string): Reference[] {
    const isWanted = (term: number): boolean =>
      unit.op(term) === Op.Member && (name === undefined || unit.nameIn(term) === name);
    return referencesIn(unit, (_kind, term) => isWanted(term) && this.resolver.calls.isOpen(unit, term));
  }

  /** Whether code can reach it through a value whose type nobody declared. */
  isMember({ symbol, parent }: Definition): boolean {
    const isInType = parent !== undefined && !isCallable(parent.symbol) && parent.symbol.type !== "namespace";
    return symbol.type === "method" || symbol.owner !== undefined || isInType;
  }

  private unitsMentioning({ symbol, unit }: Definition): Unit[] {
    return (this.index(unitsByName).get(symbol.name) ?? []).filter(({ rules }) => rules.family === unit.rules.family);
  }

  /** A call through an interface from outside the project, such as `http.Handler` or `Runnable`. */
  private callsOnForeignTypes(units: readonly Unit[], method: Definition): Reference[] {
    const mayReach = units.length > 0 ? this.hierarchy.foreignTypesReaching(method) : undefined;
    const fits = (receiver: Value): boolean =>
      receiver.kind === "external" && receiver.typeName !== undefined && mayReach?.(receiver.typeName) === true;
    const callsIn = (unit: Unit): Reference[] =>
      referencesIn(unit, (_kind, term) => unit.op(term) === Op.Member && unit.nameIn(term) === method.symbol.name)
        .filter(({ kind, argumentCount }) => kind === ReferenceKind.Call && takes(method, argumentCount))
        .filter(({ term }) => this.resolver.values(unit, unit.first(term)).some(fits));
    return mayReach ? units.flatMap(callsIn) : [];
  }

  /** An extension of a type such as `String` is in no type's members, so only its name leads to it. */
  private extendsForeignType({ unit, types }: Definition): boolean {
    const owners = types?.owner === undefined ? [] : this.resolver.values(unit, types.owner);
    return owners.some(({ kind }) => kind !== "definition" && kind !== "instance" && kind !== "namespace");
  }

  private unresolvedNames(unit: Unit, name: string): Reference[] {
    const isNamed = (term: number): boolean => unit.isNamed(term) && unit.nameIn(term) === name;
    return referencesIn(unit, (_kind, term) => isNamed(term) && this.resolver.calls.named(unit, term).length === 0);
  }

  /** Finds what the graph does not keep: plain uses, and names that may mean many definitions. */
  private namingsIn(unit: Unit, definition: Definition): Edge[] {
    const mayName = (kind: ReferenceKind, term: number): boolean => {
      const mayBeAlias = kind === ReferenceKind.Use && unit.op(term) !== Op.Member;
      return mayBeAlias || (unit.isNamed(term) && unit.nameIn(term) === definition.symbol.name);
    };
    const references = this.unreached.has(unit) ? [] : referencesIn(unit, mayName);
    return edgesOf(this.resolver, references).filter(({ target }) => target === definition);
  }
}

function sortedUnits(graph: Graph): Unit[] {
  return graph.world.units.sort((left, right) => (left.file < right.file ? -1 : 1));
}

function unitsByName(graph: Graph): Map<string, Unit[]> {
  const byName = new Map<string, Unit[]>();
  for (const unit of graph.units) {
    for (const name of unit.links.names) {
      addTo(byName, name, unit);
    }
  }
  return byName;
}

function hierarchyOf(graph: Graph): Hierarchy {
  return new Hierarchy(graph.resolver, graph.units);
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
