/** Finds the symbol that a selector such as `total`, `Cart.total`, `total@19` or `@19` means. */

import { Failure } from "./errors.ts";
import { type CodeSymbol, TOP_LEVEL } from "./model.ts";
import { namePath, qualifiedName, symbolAtLine } from "./symbols.ts";
import { formatRange } from "./wording.ts";

const MAX_LISTED = 30;
/** `@19`, perhaps as an outline prints it (` @19-27`), and `#2` for namesakes on one line. */
const LINE_SUFFIX = /^(.*?)\s*@(\d+)(?:-\d+)?(?:#(\d+))?$/s;
const SEPARATOR = /(?:\s*(?:::|->|[>/])\s*|[.#\\])$/;
/** `(*T).Run` and `(t *T) Run`. */
const RECEIVER = /^\((?:\w+\s+)?\*?([\w.]+)(?:\[.*\])?\)[. ]\s*/;

export interface LookupOptions {
  /** Reading may guess from part of a name. Editing and reference queries never do. */
  allowsSubstring?: boolean;
}

/** Every symbol that fits the selector equally well, as indexes. */
export function matchSymbols(symbols: readonly CodeSymbol[], selector: string, options: LookupOptions = {}): number[] {
  const wanted = selector.trim();
  const literal = preferred(symbols, matchName(symbols, wanted));
  const [, name, line, ordinal] = LINE_SUFFIX.exec(wanted) ?? [];
  if (literal.length > 0) {
    return literal;
  }
  if (name !== undefined) {
    const onLine = matchLine(symbols, name, Number(line));
    return ordinal === undefined ? onLine : onLine.slice(Number(ordinal) - 1, Number(ordinal));
  }
  return options.allowsSubstring && wanted !== "" ? preferred(symbols, matchSubstring(symbols, wanted)) : [];
}

/** The one symbol that the selector means. `place` names the file in a failure. */
export function findSymbol(
  symbols: readonly CodeSymbol[],
  selector: string,
  place: string,
  options: LookupOptions = {},
): number {
  const matches = matchSymbols(symbols, selector, options);
  const [only] = matches;
  if (only !== undefined && matches.length === 1) {
    return only;
  }
  if (only !== undefined) {
    const cause = `"${selector}" fits ${matches.length} symbols in ${place}:\n${listCandidates(symbols, matches)}`;
    throw new Failure("ambiguous", cause, "Pass one of these instead.");
  }
  const lastName =
    selector
      .replace(LINE_SUFFIX, "$1")
      .split(/::|[.>]/)
      .at(-1)
      ?.trim() ?? "";
  const similar = lastName === "" ? [] : matchSubstring(symbols, lastName);
  const offered = similar.length > 0 ? similar : where(symbols, (symbol) => symbol.parent === TOP_LEVEL);
  const list = offered.length > 0 ? ` It has:\n${listCandidates(symbols, offered)}` : "";
  throw new Failure(
    "not-found",
    `There is no symbol "${selector}" in ${place}.${list}`,
    "scan_file shows all its symbols.",
  );
}

/** A selector that gives exactly this symbol. */
export function selectorFor(symbols: readonly CodeSymbol[], index: number): string {
  const name = qualifiedName(symbols, index);
  const line = symbols[index]?.startLine ?? 0;
  const namesakes = matchLine(symbols, name, line);
  return namesakes.length > 1 ? `${name}@${line}#${namesakes.indexOf(index) + 1}` : `${name}@${line}`;
}

function listCandidates(symbols: readonly CodeSymbol[], indexes: readonly number[]): string {
  const lines = indexes.slice(0, MAX_LISTED).map((index) => {
    const { type, startLine, endLine } = symbols[index] as CodeSymbol;
    return `  ${selectorFor(symbols, index)}  (${type}, ${formatRange(startLine, endLine)})`;
  });
  return [...lines, ...(indexes.length > MAX_LISTED ? [`  and ${indexes.length - MAX_LISTED} more`] : [])].join("\n");
}

function where(symbols: readonly CodeSymbol[], test: (symbol: CodeSymbol, index: number) => boolean): number[] {
  return [...symbols.keys()].filter((index) => test(symbols[index] as CodeSymbol, index));
}

function matchName(symbols: readonly CodeSymbol[], selector: string): number[] {
  const exact = where(symbols, ({ name }) => name === selector);
  // A key's name is a path too, so one at the top wins over deeper namesakes.
  const topKeys = exact.filter((index) => symbols[index]?.type === "key" && symbols[index].parent === TOP_LEVEL);
  if (exact.length > 0) {
    return topKeys.length > 0 ? topKeys : exact;
  }
  const unmatched = pathMatches(symbols, selector);
  const whole = [...unmatched].filter(([, count]) => count === 0).map(([index]) => index);
  return whole.length > 0 ? whole : [...unmatched.keys()];
}

/** The symbols whose path ends with the selector, each with the number of outer names that it leaves out. */
function pathMatches(symbols: readonly CodeSymbol[], selector: string): Map<number, number> {
  const path = selector.replace(RECEIVER, "$1.");
  const matches = new Map<number, number>();
  for (const index of where(symbols, ({ name }) => path.endsWith(name))) {
    const names = namePath(symbols, index);
    let rest = path;
    while (rest !== "" && names.length > 0 && rest.endsWith(names.at(-1) ?? "")) {
      const name = names.pop() ?? "";
      const before = rest.slice(0, -name.length);
      rest = before.replace(SEPARATOR, "");
      // Only an index, as in `items[0]`, follows its parent without a separator.
      if (rest === before && rest !== "" && !name.startsWith("[")) {
        break;
      }
    }
    if (rest === "") {
      matches.set(index, names.length);
    }
  }
  return matches;
}

function matchLine(symbols: readonly CodeSymbol[], name: string, line: number): number[] {
  const startsThere = (index: number): boolean =>
    symbols[index]?.startLine === line || symbols[index]?.nameLine === line;
  if (name === "") {
    const innermost = symbolAtLine(symbols, line);
    const starting = where(symbols, (_symbol, index) => startsThere(index));
    return starting.length > 0 ? starting.slice(0, 1) : [innermost].filter((index) => index !== TOP_LEVEL);
  }
  const covers = (index: number): boolean =>
    (symbols[index]?.startLine ?? 0) <= line && line <= (symbols[index]?.endLine ?? 0);
  const covering = [...pathMatches(symbols, name)].filter(([index]) => covers(index));
  const starting = covering.filter(([index]) => startsThere(index));
  const whole = starting.filter(([, unmatched]) => unmatched === 0);
  const best = whole.length > 0 ? whole : starting;
  return (best.length > 0 ? best : covering.slice(-1)).map(([index]) => index);
}

function matchSubstring(symbols: readonly CodeSymbol[], selector: string): number[] {
  const part = selector.toLowerCase();
  const equal = where(symbols, ({ name }) => name.toLowerCase() === part);
  const textOf = (symbol: CodeSymbol, index: number): string =>
    part.includes(".") ? qualifiedName(symbols, index) : symbol.name;
  return equal.length > 0
    ? equal
    : where(symbols, (symbol, index) => textOf(symbol, index).toLowerCase().includes(part));
}

/** A type's name means the type, not its constructors or `impl` blocks; a function's means its body, not its prototype. */
function preferred(symbols: readonly CodeSymbol[], matches: readonly number[]): number[] {
  const defined = new Set(
    matches.filter((index) => !symbols[index]?.isDeclaration).map((index) => qualifiedName(symbols, index)),
  );
  const primary = matches.filter((index) => {
    const symbol = symbols[index] as CodeSymbol;
    const isConstructor = symbol.type === "constructor" && symbols[symbol.parent]?.name === symbol.name;
    const isPrototype = symbol.isDeclaration && defined.has(qualifiedName(symbols, index));
    return !isConstructor && !isPrototype && symbol.type !== "impl";
  });
  return primary.length > 0 ? primary : [...matches];
}
