/** What the resolver can know about an expression. A list of values is a list of alternatives. */

import type { CodeSymbol } from "#core/model";
import { isType } from "#core/symbols";
import type { Definition, Unit } from "../unit.ts";

export type Value =
  /** It may be anything, a project's own object too. */
  | { kind: "unknown" }
  /** It comes from the language or another project. `typeName` is the type that it was declared with. */
  | { kind: "external"; typeName?: string }
  /** A function, a type or a namespace itself. */
  | Definition
  | { kind: "instance" | "super"; type: Definition }
  /** A method that was taken from a value, whose type is then what "the same type" means in its result. */
  | { kind: "bound"; method: Definition; receiver: Value }
  /** One file, all files of a package, or a folder. */
  | { kind: "module"; paths: readonly string[]; from: Unit }
  | { kind: "namespace"; path: string; from: Unit }
  /** A collection, a list or a function type, whose parts are evaluated when they are asked for. */
  | { kind: "shape"; unit: Unit; term: number }
  /** A method of a built-in collection. */
  | { kind: "builtin-method"; result: readonly Value[]; parameters: readonly Value[] };

/** What a name was found to be: a value, or a binding whose term has not been followed yet. */
export type Entry = Value | { kind: "binding"; unit: Unit; term: number };

export const UNKNOWN: readonly Value[] = [{ kind: "unknown" }];
export const EXTERNAL: readonly Value[] = [{ kind: "external" }];
export const NOTHING: readonly never[] = [];

const MAX_ALTERNATIVES = 8;

function isSame(left: Value, right: Value): boolean {
  return left === right || (left.kind === "instance" && right.kind === "instance" && left.type === right.type);
}

/** Like `flatMap`, but without a copy where there is only one item, as there nearly always is. */
export function gather<Item, Found>(items: readonly Item[], step: (item: Item) => readonly Found[]): readonly Found[] {
  return items.length === 1 ? step(items[0] as Item) : items.flatMap(step);
}

/** Applies `step` to each alternative, and joins the results. */
export function across<Item>(items: readonly Item[], step: (item: Item) => readonly Value[]): readonly Value[] {
  if (items.length === 1) {
    return step(items[0] as Item);
  }
  const joined: Value[] = [];
  for (const value of items.flatMap(step)) {
    if (joined.length === MAX_ALTERNATIVES) {
      return UNKNOWN;
    }
    if (!joined.some((other) => isSame(other, value))) {
      joined.push(value);
    }
  }
  return joined;
}

export function isNamespace({ type }: CodeSymbol): boolean {
  return type === "namespace" || type === "module";
}

export function isContainer(symbol: CodeSymbol): boolean {
  return isType(symbol) || isNamespace(symbol);
}

/** A field in a language where it does not hide a method of its name. */
export function isField(entry: Entry): boolean {
  const hasOwnNames = entry.kind === "definition" && entry.unit.rules.separatesFieldNames === true;
  return hasOwnNames && (entry.symbol.type === "property" || entry.symbol.type === "constant");
}
