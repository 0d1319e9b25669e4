/** One source file in the graph, with what has been worked out about it so far. */

import { type Links, Op, type SymbolTypes, TERM_WIDTH } from "#core/links";
import { valueAt } from "#core/maps";
import type { CodeSymbol, FileFacts } from "#core/model";
import { isGeneratedPath, isTestPath } from "#core/roles";
import { isInTest, qualifiedName } from "#core/symbols";
import type { Resolution } from "#languages/resolution";
import type { ImportLink } from "./dependencies.ts";
import type { Edge } from "./edges.ts";
import type { Results } from "./resolve/memo.ts";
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
    return this.unit.isTest || isInTest(this.unit.facts.symbols, this.index);
  }
}

/** Something that others derive results from. When it changes, those results are dropped. */
export interface Dependency {
  readonly dependents: Set<Unit>;
}

/** What a file, a type or a namespace declares itself under one name. */
export interface Declaration {
  definitions: readonly Definition[];
  terms: readonly number[];
}

export type Declared = Map<string, Declaration>;

/** Everything here was derived with the help of other files. */
export class Derived {
  /** These two are by term, and the next three by symbol. */
  readonly entries: Results<readonly Entry[]> = [];
  readonly values: Results<readonly Value[]> = [];
  readonly lineages: Results<readonly Definition[]> = [];
  readonly members: Results<ReadonlyMap<string, readonly Entry[]>> = [];
  readonly constructors: Results<readonly Definition[]> = [];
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
  /** The positions of the imports that bring in, or pass on, every name of a module. */
  readonly wildcardImports: number[] = [];
  readonly dependents = new Set<Unit>();
  derived = new Derived();
  private readonly definitions: (Definition | undefined)[];
  /** The files that its imports name, by specifier. They hold for as long as the layout does. */
  readonly located = new Map<string, readonly string[]>();
  private declaredByOwner: Map<number, Declared> | undefined;
  private typesBySymbol: Map<number, SymbolTypes> | undefined;

  constructor(path: string, file: string, facts: FileFacts, links: Links, rules: Resolution) {
    this.path = path;
    this.file = file;
    this.facts = facts;
    this.links = links;
    this.rules = rules;
    this.definitions = new Array(facts.symbols.length);
    this.isTest = isTestPath(file);
    this.isGenerated = facts.isGenerated === true || isGeneratedPath(file);
    links.imports.forEach((entry, position) => {
      if (entry.isWildcard || entry.isReexport) {
        this.wildcardImports.push(position);
      }
    });
  }

  /** Neither a test nor generated. */
  get isOwnCode(): boolean {
    return !this.isTest && !this.isGenerated;
  }

  get folder(): string {
    return this.path.slice(0, this.path.lastIndexOf("/"));
  }

  /** Nothing for `TOP_LEVEL`. */
  definition(index: number): Definition | undefined {
    const { symbols } = this.facts;
    if (index < 0 || index >= symbols.length) {
      return undefined;
    }
    this.definitions[index] ??= new Definition(this, index, symbols[index] as CodeSymbol);
    return this.definitions[index];
  }

  allDefinitions(): Definition[] {
    return this.facts.symbols.map((_symbol, index) => this.definition(index) as Definition);
  }

  typesOf(index: number): SymbolTypes | undefined {
    if (!this.typesBySymbol) {
      this.typesBySymbol = new Map();
      for (const types of this.links.types) {
        this.typesBySymbol.set(types.symbol, types);
      }
    }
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

  isNamed(term: number): boolean {
    return this.op(term) === Op.Name || this.op(term) === Op.Member;
  }

  /** The name in a `Name` or `Member` term. */
  nameIn(term: number): string {
    return this.links.names[this.second(term)] ?? "";
  }

  /** The last name that a term is written with, if it is a name, a member or a name that was imported. */
  spelling(term: number): string | undefined {
    if (this.op(term) === Op.Import) {
      return this.links.imports[this.first(term)]?.name;
    }
    return this.isNamed(term) ? this.nameIn(term) : undefined;
  }

  private indexDeclarations(): Map<number, Declared> {
    const byOwner = new Map<number, Declared>();
    const declarationOf = (owner: number, name: string): Declaration => {
      const declared = valueAt(byOwner, owner, (): Declared => new Map());
      return valueAt(declared, name, () => ({ definitions: NONE, terms: NONE }));
    };
    this.facts.symbols.forEach((symbol, index) => {
      if (isNamedInParent(symbol)) {
        const declaration = declarationOf(symbol.parent, symbol.name);
        declaration.definitions = extended(declaration.definitions, this.definition(index) as Definition);
      }
    });
    for (const { owner, name, term } of this.links.bindings) {
      const declaration = declarationOf(owner, name);
      declaration.terms = extended(declaration.terms, term);
    }
    return byOwner;
  }
}

const NONE: readonly never[] = [];

/** Nearly every list stays empty or gets one item, and an array that has been pushed to takes room for several. */
function extended<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list === NONE) {
    return [item];
  }
  (list as Item[]).push(item);
  return list;
}

export function isNamedInParent({ type, isLocal, owner }: CodeSymbol): boolean {
  return !isLocal && owner === undefined && type !== "imports" && type !== "impl" && type !== "test";
}
