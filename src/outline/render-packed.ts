/** An outline for budgets that cannot give each symbol a line: several to a line, each written as `focus` takes it. */

import { type CodeSymbol, TOP_LEVEL } from "#core/model";
import { childrenByParent, isCallable, isType } from "#core/symbols";
import { estimateTokens, linesCost } from "#core/tokens";
import { Allowance } from "./allowance.ts";
import { BARE_HEADER, displayName, symbolHeader } from "./header.ts";

const NAMES_PER_LINE = 12;
const MAX_INDENT = 20;

enum Level {
  Hidden,
  Packed,
  /** A line of its own, which a symbol needs as soon as one of its children is shown. */
  Heading,
}

export interface Packed {
  lines: string[];
  shown: number;
}

/** `ranked` lists the most important symbols first, and a parent before its children. */
export function packOutline(symbols: readonly CodeSymbol[], ranked: readonly number[], tokens: number): Packed {
  const children = childrenByParent(symbols);
  const at = (index: number): CodeSymbol => symbols[index] as CodeSymbol;
  const packedName = (index: number): string => {
    const name = displayName(at(index));
    return `${name.includes(" ") ? `"${name}"` : name}@${at(index).startLine}`;
  };
  const heading = (index: number): string => `- ${symbolHeader(at(index), BARE_HEADER)}`;
  const allowance = new Allowance<number>(tokens, (index, level) =>
    level === Level.Heading ? linesCost([heading(index), "  -"]) : estimateTokens(` ${packedName(index)}`),
  );
  const isShown = (index: number): boolean => allowance.levelOf(index) > Level.Hidden;

  // Functions and types say more about a file than its fields, constants and aliases do.
  const isMajor = (index: number): boolean =>
    isCallable(at(index)) || children.has(index) || (isType(at(index)) && at(index).type !== "type");
  for (const index of [...ranked.filter(isMajor), ...ranked.filter((other) => !isMajor(other))]) {
    const { parent } = at(index);
    if (
      allowance.remaining > 0 &&
      (parent === TOP_LEVEL || (isShown(parent) && allowance.raise(parent, Level.Heading)))
    ) {
      allowance.raise(index, Level.Packed);
    }
  }

  const linesUnder = (parent: number, depth: number): string[] => {
    const indent = "  ".repeat(Math.min(depth, MAX_INDENT));
    const all = children.get(parent) ?? [];
    const shown = all.filter(isShown);
    const lines: string[] = [];
    let namesOnLine = 0;
    for (const index of shown) {
      const inner = children.get(index) ?? [];
      if (inner.some(isShown)) {
        lines.push(indent + heading(index), ...linesUnder(index, depth + 1));
        namesOnLine = 0;
        continue;
      }
      const start = namesOnLine % NAMES_PER_LINE === 0 ? `${indent}-` : lines.pop();
      lines.push(`${start} ${packedName(index)}${inner.length > 0 ? `(+${inner.length})` : ""}`);
      namesOnLine++;
    }
    return shown.length < all.length ? [...lines, `${indent}(+${all.length - shown.length} more)`] : lines;
  };
  return { lines: linesUnder(TOP_LEVEL, 0), shown: ranked.filter(isShown).length };
}
