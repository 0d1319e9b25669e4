/**
 * The language-neutral facts that names are resolved from.
 *
 * Every expression that matters is a term: an operation over other terms of the same file. Equal terms are stored
 * once, and local variables are already replaced by what was assigned to them. So a term means the same wherever
 * it stands in its file, and is evaluated once. Terms and references are rows of integers, because a large tree has
 * millions of them.
 */

import type { Occurrences } from "./occurrences.ts";

/** A term is three integers: the operation and two operands, which are listed here as `first, second`. */
export enum Op {
  /** Nothing is known about the value. */
  Unknown,
  /** A literal, or anything else that cannot be defined in the project. */
  Builtin,
  /** A null where no type is declared. Unlike other literals, it says nothing about what the name holds later. */
  Null,
  /** `symbol, name`: a name that is not local, looked up from inside a symbol. */
  Name,
  /** `symbol`: a definition in this file. */
  Symbol,
  /** `import`: what an import brings in. */
  Import,
  /** `term, name` */
  Member,
  /** `term, count`: the result of calling it with that many arguments, or with `ANY_COUNT`. */
  Call,
  /** `term`: a value of that type. */
  Instance,
  /** `term`: the type of that value. */
  TypeOf,
  /** `symbol`: the receiver inside that symbol. */
  Self,
  /** `symbol`: the receiver, seen as the bases of its type. */
  Super,
  /** `term, term`: a collection of the first, keyed by the second or `NO_TERM`. */
  Collection,
  /** `term`: one element of a collection. */
  Element,
  /** `term`: one key of a collection. */
  Key,
  /** `term, term`: a head, and the rest of the list or `NO_TERM`. */
  List,
  /** `term, position`: one entry of a list. */
  Item,
  /** `term, term` */
  Either,
  /** `term, term`: something callable, with its result and a `List` of its parameters or `NO_TERM`. */
  Function,
  /** `term, position`: a parameter of something callable. */
  Parameter,
  /** The root of the global namespace, as in `::name` or `\Name`. */
  Root,
  /** `term, term`: an object, with a `List` of its `Field`s and what else it takes members from, or `NO_TERM`. */
  Record,
  /** `term, name` */
  Field,
  /** `term`: something that a name may hold or mean, among others that are unknown. */
  Maybe,
  /** `term, count`: a name or a member that must be a type, with that many type parameters. */
  AsType,
  /** `term, term`: a name, the second, that is sought first among the members of the first. */
  Within,
  /** The object whose members a template's names are. */
  Host,

  // The rest are made only along with occurrences.

  /** `0, name`: a built-in type, or a value of it, where overloads are told apart by types. */
  Primitive,
  /** `term, name`: a parameter with its declared value. Equal parameters of two functions are two terms. */
  Argument,
  /** `term, place`: a type parameter with its bound. See `placeOfTypeParameter`. */
  TypeParameter,
  /** `term, term`: a type, and a `List` of values of its type arguments. */
  Applied,
  /** `term, term`: a `Call`, and a `List` of its arguments after one item that is a `List` of its type arguments. */
  Given,
  /** `term`: a `List` of what has been put into a collection, which only the search for calls of a value looks into. */
  Stored,
  /** `term, name`: the name of a keyword argument, after the callee. */
  Keyword,
}

const MAX_TYPE_PARAMETERS = 32;

export function placeOfTypeParameter(owner: number, position: number): number {
  return (owner + 1) * MAX_TYPE_PARAMETERS + Math.min(position, MAX_TYPE_PARAMETERS - 1);
}

export function typeParameterAt(place: number): { owner: number; position: number } {
  return { owner: Math.floor(place / MAX_TYPE_PARAMETERS) - 1, position: place % MAX_TYPE_PARAMETERS };
}

export const NO_TERM = -1;
export const ANY_COUNT = -1;
export const TERM_WIDTH = 3;

export enum ReferenceKind {
  Call,
  Extends,
  Use,
  Import,
  /** A prototype, an overload's signature or another part of the same definition. */
  Declaration,
  /** A call that syntax makes without the callee's name, as a loop does. A graph gives it as a `Call`. */
  ImpliedCall,
}

/** A reference is four integers: its term, its line, its enclosing symbol and its kind. A call's term is a `Call`. */
export const REFERENCE_WIDTH = 4;

/** The `owner` of the bindings that say what a module exports, where that is not simply its top-level names. */
export const EXPORTS = -2;

/** The name under which a module exports one value as a whole. */
export const WHOLE_MODULE = "=";

export interface Import {
  /** The module as written: `./a.js`, `..pkg.mod`, `net/http`, `java.util`. */
  specifier: string;
  line: number;
  /** The module as a term, in languages that name it by a path of names and not by a file. */
  target?: number;
  /** The one name that is taken from the module. Without it, the import stands for the module itself. */
  name?: string;
  /** Every name of the module becomes visible in this file. */
  isWildcard?: boolean;
  /** Every name of the module is exported again. */
  isReexport?: boolean;
  /** The names that a wildcard or a re-export leaves out. */
  except?: string[];
  /** The wildcard brings in all that the module itself sees, as in a part of a Dart library. */
  sharesScope?: boolean;
  /** It does not run when the file loads (inside a function, or for types only), so it closes no cycle. */
  isDeferred?: boolean;
  /** The symbol that it stands in. */
  scope: number;
}

/** A name that outlives a function: a field, a module's variable, an imported name or an export. */
export interface Binding {
  /** A symbol, `TOP_LEVEL` or `EXPORTS`. */
  owner: number;
  name: string;
  term: number;
  /** For an attribute, which is a field that an assignment or a parameter creates: the line that names it. */
  line?: number;
}

/** A parameter, as far as a call must mind it. */
export interface Accepted {
  name: string;
  /** `rest` takes any further arguments, and `keywords` any further ones that have names. */
  form: "required" | "optional" | "rest" | "keywords";
  isKeywordOnly?: boolean;
  /** It is the receiver, unless the function is called on its type. */
  isReceiver?: boolean;
}

/** What a symbol says about types, as terms. */
export interface SymbolTypes {
  symbol: number;
  /** A `Function` term for a function; the aliased or underlying type for a type; the value of a variable. */
  value?: number;
  bases?: number[];
  /** The type that an out-of-line member or an `impl` block adds to. */
  owner?: number;
  /** The fewest and the most arguments that it takes, in languages that overload by them. */
  arity?: [number, number];
  /** In languages without overloads, where every call is bound by it. Made along with occurrences. */
  accepts?: Accepted[];
  /** It can be called on its first argument, which its `value` and the fewest of its `arity` leave out. */
  takesReceiver?: boolean;
  /** How many type parameters it has, in languages where types of one name differ by that. */
  typeArity?: number;
}

export interface Links {
  /** The package or namespace that the whole file declares, split into its parts. */
  namespace?: string[];
  /** Why the file starts a program, as its syntax shows: `main()`, `__main__ guard`. */
  entryPoint?: string;
  /** The condition under which the file is built, where the language has such a thing. */
  buildCondition?: string;
  imports: Import[];
  bindings: Binding[];
  /** In the order of their symbols. */
  types: SymbolTypes[];
  /** See `namesIn`. One text takes a quarter of the room of its parts, and most files' names are seldom read. */
  namesAsJson: string;
  terms: Int32Array;
  references: Int32Array | Int16Array;
  /** Made on request. */
  occurrences?: Occurrences;
}

/** The names that terms refer to by position. */
export function namesIn(links: Links | undefined): string[] {
  return links ? JSON.parse(links.namesAsJson) : [];
}
