/** What each scope of a file declares, by name. */

import { valueAt } from "#core/maps";
import type { CodeSymbol } from "#core/model";
import { symbolAtLine } from "#core/symbols";
import type { Resolution } from "#languages/resolution";
import type { Definition, Unit } from "./unit.ts";

/** What a file, a type or a namespace declares itself under one name. */
export interface Declaration {
  definitions: readonly Definition[];
  terms: readonly number[];
  /** Where assignments create the name and no symbol has it. */
  attribute?: Definition;
}

export type Declared = Map<string, Declaration>;

const NONE: readonly never[] = [];

export function isNamedInParent({ type, isLocal, owner }: CodeSymbol): boolean {
  return !isLocal && owner === undefined && type !== "imports" && type !== "impl" && type !== "test";
}

export function isConstructor({ type, name }: CodeSymbol, { constructorNames }: Resolution): boolean {
  return type === "constructor" || constructorNames?.includes(name) === true;
}

export function declarationsByOwner(unit: Unit): Map<number, Declared> {
  const byOwner = new Map<number, Declared>();
  const declarationOf = (owner: number, name: string): Declaration => {
    const declared = valueAt(byOwner, owner, (): Declared => new Map());
    return valueAt(declared, name, () => ({ definitions: NONE, terms: NONE }));
  };
  unit.facts.symbols.forEach((symbol, index) => {
    if (isNamedInParent(symbol)) {
      const declaration = declarationOf(symbol.parent, symbol.name);
      declaration.definitions = extended(declaration.definitions, unit.definition(index) as Definition);
    }
  });
  unit.links.bindings.forEach(({ owner, name, term, line }, position) => {
    const declaration = declarationOf(owner, name);
    declaration.terms = extended(declaration.terms, term);
    if (line !== undefined && declaration.definitions.length === 0 && definesAttribute(unit, declaration, line)) {
      declaration.attribute = unit.attribute(position);
    }
  });
  return byOwner;
}

/** An attribute is defined where a constructor first sets it, or else where anything does. */
function definesAttribute({ facts: { symbols }, rules }: Unit, { attribute }: Declaration, line: number): boolean {
  const isInConstructor = (at: number): boolean => {
    const around = symbols[symbolAtLine(symbols, at)];
    return around !== undefined && isConstructor(around, rules);
  };
  return !attribute || (isInConstructor(line) && !isInConstructor(attribute.symbol.nameLine));
}

/** Nearly every list stays empty or gets one item, and an array that has been pushed to takes room for several. */
function extended<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list === NONE) {
    return [item];
  }
  (list as Item[]).push(item);
  return list;
}
