/** Questions that every feature asks of a file's symbols. */

import { bisect } from "./bisect.ts";
import { type CodeSymbol, type SymbolType, TOP_LEVEL } from "./model.ts";

const CALLABLE: ReadonlySet<SymbolType> = new Set(["function", "method", "constructor", "test"]);
const TYPES: ReadonlySet<SymbolType> = new Set(["class", "struct", "union", "enum", "interface", "trait", "type"]);

export function isCallable(symbol: CodeSymbol): boolean {
  return CALLABLE.has(symbol.type);
}

export function isType(symbol: CodeSymbol): boolean {
  return TYPES.has(symbol.type);
}

/** The names from the outermost ancestor down to the symbol, out-of-line owners included. */
export function namePath(symbols: readonly CodeSymbol[], index: number): string[] {
  const names: string[] = [];
  for (let symbol = symbols[index]; symbol; symbol = symbols[symbol.parent]) {
    // A notebook's cell is a place, and no part of a name.
    if (symbol.type !== "cell" || names.length === 0) {
      names.push(symbol.name);
    }
    if (symbol.owner) {
      names.push(...symbol.owner.split(/::|\./).reverse());
    }
  }
  return names.reverse();
}

export function qualifiedName(symbols: readonly CodeSymbol[], index: number): string {
  // A list's item, `[0]`, follows its list without a dot.
  return namePath(symbols, index).reduce((path, name) => (/^\[\d+\]$/.test(name) ? path + name : `${path}.${name}`));
}

/** The innermost symbol that covers a line, or `TOP_LEVEL`. */
export function symbolAtLine(symbols: readonly CodeSymbol[], line: number): number {
  let index = bisect(symbols.length, (at) => (symbols[at] as CodeSymbol).startLine <= line) - 1;
  for (let symbol = symbols[index]; symbol && symbol.endLine < line; symbol = symbols[index]) {
    index = symbol.parent;
  }
  return index < 0 ? TOP_LEVEL : index;
}

/** The indexes of each symbol's children, keyed by the parent's index or `TOP_LEVEL`. */
export function childrenByParent(symbols: readonly CodeSymbol[]): Map<number, number[]> {
  return Map.groupBy(symbols.keys(), (index) => symbols[index]?.parent ?? TOP_LEVEL);
}

/** Whether a symbol is a test or stands in one or in a test module. Some languages keep those beside the code. */
export function isInTest(symbols: readonly CodeSymbol[], index: number): boolean {
  for (let symbol = symbols[index]; symbol; symbol = symbols[symbol.parent]) {
    if (symbol.type === "test" || (symbol.type === "module" && /^tests?$/.test(symbol.name))) {
      return true;
    }
  }
  return false;
}

/** As many bits as a number holds, since millions of names must not meet by chance. */
export function hashOfName(name: string): number {
  return Number(BigInt.asUintN(53, Bun.hash.xxHash3(name)));
}
