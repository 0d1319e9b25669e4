/** What each scope of a file declares, by name. */

import type { Links } from "#core/links";
import { valueAt } from "#core/maps";
import type { CodeSymbol, FileFacts } from "#core/model";
import { symbolAtLine } from "#core/symbols";
import type { Resolution } from "#languages/resolution";

/** What a file, a type or a namespace declares itself under one name. */
export interface Declaration<Definition> {
  definitions: readonly Definition[];
  terms: readonly number[];
  /** Where assignments create the name and no symbol has it. */
  attribute?: Definition;
}

export type Declared<Definition> = Map<string, Declaration<Definition>>;

interface DeclaringFile<Definition> {
  facts: FileFacts;
  links: Links;
  rules: Resolution;
  definition(index: number): Definition | undefined;
  attribute(position: number): Definition;
}

const NONE: readonly never[] = [];

export function isNamedInParent({ type, isLocal, owner }: CodeSymbol): boolean {
  return !isLocal && owner === undefined && type !== "imports" && type !== "impl" && type !== "test";
}

export function isConstructor({ type, name }: CodeSymbol, { constructorNames }: Resolution): boolean {
  return type === "constructor" || constructorNames?.includes(name) === true;
}

export function declarationsByOwner<Definition extends { symbol: CodeSymbol }>(
  unit: DeclaringFile<Definition>,
): Map<number, Declared<Definition>> {
  const byOwner = new Map<number, Declared<Definition>>();
  const declarationOf = (owner: number, name: string): Declaration<Definition> => {
    const declared = valueAt(byOwner, owner, (): Declared<Definition> => new Map());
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
    if (
      line !== undefined &&
      declaration.definitions.length === 0 &&
      definesAttribute(unit, line, declaration.attribute?.symbol)
    ) {
      declaration.attribute = unit.attribute(position);
    }
  });
  return byOwner;
}

/** An attribute is defined where a constructor first sets it, or else where anything does. */
function definesAttribute(
  { facts: { symbols }, rules }: DeclaringFile<unknown>,
  line: number,
  earlier: CodeSymbol | undefined,
): boolean {
  const isInConstructor = (at: number): boolean => {
    const around = symbols[symbolAtLine(symbols, at)];
    return around !== undefined && isConstructor(around, rules);
  };
  return !earlier || (isInConstructor(line) && !isInConstructor(earlier.nameLine));
}

/** Nearly every list stays empty or gets one item, and an array that has been pushed to takes room for several. */
function extended<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list === NONE) {
    return [item];
  }
  (list as Item[]).push(item);
  return list;
}
