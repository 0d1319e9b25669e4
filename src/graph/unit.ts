/** One source file in the graph, with what has been worked out about it so far. */

import { type Links, type Op, type SymbolTypes, TERM_WIDTH } from "#core/links";
import type { CodeSymbol, FileFacts } from "#core/model";
import { isGeneratedPath, isTestPath } from "#core/roles";
import { qualifiedName } from "#core/symbols";
import type { Resolution } from "#languages/resolution";
import type { ImportLink } from "./dependencies.ts";
import type { Edge } from "./edges.ts";
import type { Entry, Value } from "./resolve/values.ts";

/** One symbol of one file. There is one object for each, so definitions compare with `===`. */
export class Definition {
  readonly kind = "definition";
  readonly unit: Unit;
  readonly index: number;
  readonly symbol: CodeSymbol;

  constructor(unit: Unit, index: number, symbol: CodeSymbol) {
    this.unit = unit;
    this.index = index;
    this.symbol = symbol;
  }

  get parent(): Definition | undefined {
    return this.unit.definition(this.symbol.parent);
  }

  get qualifiedName(): string {
    return qualifiedName(this.unit.facts.symbols, this.index);
  }

  get types(): SymbolTypes | undefined {
    return this.unit.typesOf(this.index);
  }

  /** In a test file, or inside a test or a test module of any file. */
  get isTest(): boolean {
    const { type, name } = this.symbol;
    return (
      this.unit.isTest ||
      type === "test" ||
      (type === "module" && /^tests?$/.test(name)) ||
      this.parent?.isTest === true
    );
  }
}

/** Something that others derive results from. When it changes, those results are dropped. */
export interface Dependency {
  readonly dependents: Set<Unit>;
}

/** The names that a file, a type or a namespace declares itself. */
export type Declared = Map<string, { definitions: Definition[]; terms: number[] }>;

/** Everything here was derived with the help of other files. */
export class Derived {
  readonly entries: (readonly Entry[] | undefined)[] = [];
  readonly values: (readonly Value[] | undefined)[] = [];
  readonly lineages = new Map<Definition, readonly Definition[]>();
  readonly members = new Map<Definition, Map<string, Entry[]>>();
  edges: readonly Edge[] | undefined = undefined;
  imports: readonly ImportLink[] | undefined = undefined;
  includes: readonly string[] | undefined = undefined;
  dependencies: ReadonlySet<Unit> | undefined = undefined;
}

export class Unit implements Dependency {
  /** Absolute, with forward slashes. */
  readonly path: string;
  /** Relative to the graph's root. */
  readonly file: string;
  readonly facts: FileFacts;
  readonly links: Links;
  readonly rules: Resolution;
  readonly isTest: boolean;
  readonly isGenerated: boolean;
  readonly dependents = new Set<Unit>();
  derived = new Derived();
  private readonly definitions: (Definition | undefined)[] = [];
  private declaredByOwner: Map<number, Declared> | undefined;
  private typesBySymbol: Map<number, SymbolTypes> | undefined;

  constructor(path: string, file: string, facts: FileFacts, links: Links, rules: Resolution) {
    this.path = path;
    this.file = file;
    this.facts = facts;
    this.links = links;
    this.rules = rules;
    this.isTest = isTestPath(file);
    this.isGenerated = facts.isGenerated === true || isGeneratedPath(file);
  }

  get folder(): string {
    return this.path.slice(0, this.path.lastIndexOf("/"));
  }

  /** Nothing for `TOP_LEVEL`. */
  definition(index: number): Definition | undefined {
    const symbol = index < 0 ? undefined : this.facts.symbols[index];
    if (symbol) {
      this.definitions[index] ??= new Definition(this, index, symbol);
    }
    return symbol && this.definitions[index];
  }

  allDefinitions(): Definition[] {
    return this.facts.symbols.map((_symbol, index) => this.definition(index) as Definition);
  }

  typesOf(index: number): SymbolTypes | undefined {
    this.typesBySymbol ??= new Map(this.links.types.map((types) => [types.symbol, types]));
    return this.typesBySymbol.get(index);
  }

  /** `owner` is a symbol, `TOP_LEVEL` or `EXPORTS`. */
  declaredIn(owner: number): Declared | undefined {
    this.declaredByOwner ??= this.indexDeclarations();
    return this.declaredByOwner.get(owner);
  }

  op(term: number): Op {
    return this.links.terms[term * TERM_WIDTH] as Op;
  }

  first(term: number): number {
    return this.links.terms[term * TERM_WIDTH + 1] as number;
  }

  second(term: number): number {
    return this.links.terms[term * TERM_WIDTH + 2] as number;
  }

  /** The name in a `Name` or `Member` term. */
  nameIn(term: number): string {
    return this.links.names[this.second(term)] ?? "";
  }

  private indexDeclarations(): Map<number, Declared> {
    const byOwner = new Map<number, Declared>();
    const slot = (owner: number, name: string): { definitions: Definition[]; terms: number[] } =>
      byOwner
        .getOrInsertComputed(owner, () => new Map())
        .getOrInsertComputed(name, () => ({ definitions: [], terms: [] }));
    for (const definition of this.allDefinitions()) {
      if (isNamedInParent(definition.symbol)) {
        slot(definition.symbol.parent, definition.symbol.name).definitions.push(definition);
      }
    }
    for (const { owner, name, term } of this.links.bindings) {
      slot(owner, name).terms.push(term);
    }
    return byOwner;
  }
}

export function isNamedInParent({ type, isLocal, owner }: CodeSymbol): boolean {
  return !isLocal && owner === undefined && type !== "imports" && type !== "impl" && type !== "test";
}
