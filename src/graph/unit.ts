/** The graph's model: source files, their definitions, and the edges between them. */

import { bisect } from "#core/bisect";
import {
  ANY_COUNT,
  type Binding,
  type Import,
  type Links,
  NO_TERM,
  namesIn,
  Op,
  REFERENCE_WIDTH,
  ReferenceKind,
  type SymbolTypes,
  TERM_WIDTH,
} from "#core/links";
import { type CodeSymbol, type FileFacts, TOP_LEVEL } from "#core/model";
import { isGeneratedPath, isTestPath } from "#core/roles";
import { isCallable, isInTest, qualifiedName } from "#core/symbols";
import type { Resolution } from "#languages/resolution";
import { type Declared, declarationsByOwner } from "./declarations.ts";

/** A place in the code. */
export interface Site {
  unit: Unit;
  line: number;
  /** The enclosing symbol, or `TOP_LEVEL`. */
  from: number;
  kind: ReferenceKind;
}

export interface Reference extends Site {
  /** Its position among the references of its file. */
  row: number;
  /** What is named. For a call, the callee. */
  term: number;
  argumentCount: number;
  /** The syntax makes the call without naming its callee. */
  isImplied: boolean;
}

export interface Edge extends Site {
  target: Definition;
  /** False when the code may mean the target, but may as well mean something else. */
  isResolved: boolean;
  /** The code names a class, and this edge leads on to its constructor. */
  isImplied?: boolean;
  /** The code asks for a base's own member, so no override can take the call. */
  isFixed?: boolean;
}

/** A file's edges as they are kept. `edge-rows.ts` writes and reads them. */
export interface EdgeRows {
  rows: Int32Array;
  /** The files that the rows lead to. */
  files: readonly Unit[];
}

export interface ImportLink {
  entry: Import;
  /** The files that the statement loads. */
  loads: Unit[];
  /** The files that define what it takes, which lie behind any barrel. */
  reaches: Unit[];
}

/** One symbol or attribute of one file. There is one object for each, so definitions compare with `===`. */
export class Definition {
  readonly kind = "definition";
  readonly unit: Unit;
  /** An attribute has no symbol in the outline, and its index lies past those that have. */
  readonly index: number;
  readonly symbol: CodeSymbol;
  readonly types: SymbolTypes | undefined;
  /** The resolver's note of its path among shared names. */
  path: string | undefined = undefined;

  constructor(unit: Unit, index: number, symbol: CodeSymbol, types?: SymbolTypes) {
    this.unit = unit;
    this.index = index;
    this.symbol = symbol;
    this.types = types;
  }

  get parent(): Definition | undefined {
    return this.unit.definition(this.symbol.parent);
  }

  get qualifiedName(): string {
    const { unit, symbol } = this;
    return this.isAttribute
      ? `${this.parent?.qualifiedName}.${symbol.name}`
      : qualifiedName(unit.facts.symbols, this.index);
  }

  get isAttribute(): boolean {
    return this.index >= this.unit.facts.symbols.length;
  }

  /** Whether code reaches it through a value, whose type may be unknown. */
  get isMember(): boolean {
    const { symbol, parent } = this;
    const isInType = parent !== undefined && !isCallable(parent.symbol) && parent.symbol.type !== "namespace";
    return symbol.type === "method" || symbol.owner !== undefined || isInType || this.isAttribute;
  }

  /** In a test file, or inside a test or a test module of any file. */
  get isTest(): boolean {
    return this.unit.isTest || isInTest(this.unit.facts.symbols, this.index);
  }
}

/** Something that others derive results from. When it changes, those results are dropped. */
export interface Dependency {
  readonly dependents: Set<Unit>;
  /** The one that was added last. A file reads the same things many times in a row, and a large set is slow. */
  lastDependent: Unit | undefined;
}

/** Everything here was derived with the help of other files. */
export class Derived {
  /** The resolver's own results. These two are by term, and the next three by symbol. */
  readonly referents: unknown[] = [];
  readonly values: unknown[] = [];
  readonly lineages: unknown[] = [];
  readonly members: unknown[] = [];
  readonly constructors: unknown[] = [];
  edges: EdgeRows | undefined = undefined;
  imports: readonly ImportLink[] | undefined = undefined;
  /** What `Graph.summary` keeps. */
  summaries: Map<unknown, unknown> | undefined = undefined;

  /** Once a file has its edges, few of its terms are asked for again, and their results are most of its memory. */
  dropTerms(): void {
    this.referents.length = 0;
    this.values.length = 0;
  }
}

/** One source file, with what has been worked out about it so far. */
export class Unit implements Dependency {
  /** As the layout spells it. */
  readonly path: string;
  /** Relative to the graph's root. */
  readonly file: string;
  readonly facts: FileFacts;
  /** The facts as the parser gave them. */
  readonly given: FileFacts;
  readonly links: Links;
  readonly rules: Resolution;
  readonly isTest: boolean;
  readonly isGenerated: boolean;
  /** The positions of the imports that bring in, or pass on, every name of a module. */
  readonly wildcardImports: number[] = [];
  readonly dependents = new Set<Unit>();
  lastDependent: Unit | undefined = undefined;
  derived = new Derived();
  private definitions: (Definition | undefined)[] | undefined;
  /** The files that its imports name, by specifier. They hold for as long as the layout does. */
  readonly located = new Map<string, readonly string[]>();
  private declaredByOwner: Map<number, Declared<Definition>> | undefined;
  private ownNames: readonly string[] | undefined;
  private attributes: Map<number, Definition> | undefined;

  constructor(path: string, file: string, facts: FileFacts, links: Links, rules: Resolution) {
    this.path = path;
    this.file = file;
    this.facts = asCode(facts);
    this.given = facts;
    this.links = links;
    this.rules = rules;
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

  get names(): readonly string[] {
    this.ownNames ??= namesIn(this.links);
    return this.ownNames;
  }

  get termCount(): number {
    return this.links.terms.length / TERM_WIDTH;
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
    this.definitions ??= new Array(symbols.length);
    this.definitions[index] ??= new Definition(this, index, symbols[index] as CodeSymbol, this.typesOf(index));
    return this.definitions[index];
  }

  /** The attribute that the binding at a position creates. */
  attribute(position: number): Definition {
    this.attributes ??= new Map();
    return this.attributes.getOrInsertComputed(position, () => {
      const { owner, name, line = 0 } = this.links.bindings[position] as Binding;
      const lines = { startLine: line, endLine: line, nameLine: line };
      const symbol: CodeSymbol = { type: "property", name, parent: owner, start: 0, end: 0, ...lines };
      return new Definition(this, this.facts.symbols.length + position, symbol);
    });
  }

  /** Lets go of what only makes resolving quicker. It is worked out again when it is needed. */
  release(): void {
    this.derived.dropTerms();
    this.derived.members.length = 0;
    this.declaredByOwner = undefined;
    this.ownNames = undefined;
  }

  allDefinitions(): Definition[] {
    return this.facts.symbols.map((_symbol, index) => this.definition(index) as Definition);
  }

  definitionsNamed(name: string): Definition[] {
    const found: Definition[] = [];
    this.facts.symbols.forEach((symbol, index) => {
      if (symbol.name === name) {
        found.push(this.definition(index) as Definition);
      }
    });
    return found;
  }

  attributesNamed(name: string): Definition[] {
    this.declaredByOwner ??= declarationsByOwner(this);
    return [...this.declaredByOwner.values()].flatMap((declared) => declared.get(name)?.attribute ?? []);
  }

  /** `wants` sees each reference's kind and term before anything is made of it. */
  references(wants: (kind: ReferenceKind, term: number) => boolean): Reference[] {
    const rows = this.links.references;
    const references: Reference[] = [];
    for (let at = 0; at < rows.length; at += REFERENCE_WIDTH) {
      const stored = rows[at] as number;
      const kind = kindIn(rows, at);
      if (wants(kind, this.isCounted(kind, stored) ? this.first(stored) : stored)) {
        references.push(this.reference(at / REFERENCE_WIDTH));
      }
    }
    return references;
  }

  reference(row: number): Reference {
    const rows = this.links.references;
    const at = row * REFERENCE_WIDTH;
    const stored = rows[at] as number;
    const kind = kindIn(rows, at);
    const isCounted = this.isCounted(kind, stored);
    return {
      unit: this,
      row,
      line: rows[at + 1] as number,
      from: rows[at + 2] as number,
      kind,
      term: isCounted ? this.first(stored) : stored,
      argumentCount: isCounted ? this.second(stored) : ANY_COUNT,
      isImplied: rows[at + 3] === ReferenceKind.ImpliedCall,
    };
  }

  /** `owner` is a symbol, `TOP_LEVEL` or `EXPORTS`. */
  declaredIn(owner: number): Declared<Definition> | undefined {
    this.declaredByOwner ??= declarationsByOwner(this);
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

  /** The term inside whatever narrows or applies it. */
  core(term: number): number {
    const op = this.op(term);
    if (op === Op.Within) {
      return this.core(this.second(term));
    }
    return op === Op.AsType || op === Op.Applied || op === Op.Maybe ? this.core(this.first(term)) : term;
  }

  /** The terms in a `List`. */
  items(list: number): number[] {
    const items: number[] = [];
    for (let rest = list; rest !== NO_TERM && this.op(rest) === Op.List; rest = this.second(rest)) {
      items.push(this.first(rest));
    }
    return items;
  }

  /** The name in a term whose second operand is one. */
  nameIn(term: number): string {
    return this.names[this.second(term)] ?? "";
  }

  /** The last name that a term is written with, if it is a name, a member, a symbol or a name that was imported. */
  nameOf(wrapped: number): string | undefined {
    const term = this.core(wrapped);
    if (this.op(term) === Op.Symbol) {
      return this.facts.symbols[this.first(term)]?.name;
    }
    if (this.op(term) === Op.Import) {
      return this.links.imports[this.first(term)]?.name;
    }
    return this.isNamed(term) || this.op(term) === Op.Keyword ? this.nameIn(term) : undefined;
  }

  private typesOf(index: number): SymbolTypes | undefined {
    const { types } = this.links;
    const found = types[bisect(types.length, (at) => (types[at] as SymbolTypes).symbol < index)];
    return found?.symbol === index ? found : undefined;
  }

  /** Whether a reference is stored as a `Call` of its term. An import may pick a function by its arity, as a call does. */
  private isCounted(kind: ReferenceKind, stored: number): boolean {
    return kind === ReferenceKind.Call || (kind === ReferenceKind.Import && this.op(stored) === Op.Call);
  }
}

/** A template's headings and elements are no definitions, and a notebook's cells are no scopes. */
function asCode(facts: FileFacts): FileFacts {
  if (facts.macroTable) {
    return facts;
  }
  const { kind, symbols } = facts;
  if (kind !== "code") {
    return { ...facts, symbols: [], problems: [] };
  }
  const lifted = (symbol: CodeSymbol): CodeSymbol =>
    symbols[symbol.parent]?.type === "cell" ? { ...symbol, parent: TOP_LEVEL } : symbol;
  return symbols[0]?.type === "cell" ? { ...facts, symbols: symbols.map(lifted) } : facts;
}

function kindIn(references: Links["references"], at: number): ReferenceKind {
  const kind = references[at + 3] as ReferenceKind;
  return kind === ReferenceKind.ImpliedCall ? ReferenceKind.Call : kind;
}
