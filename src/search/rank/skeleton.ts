/** The skeleton under a query's best result. */

import { type CodeSymbol, DROPPED } from "#core/model";
import { isCallable, isType } from "#core/symbols";
import { SHALLOW_DEPTH, skeletonOf, skeletonText } from "#outline/body";
import type { LineIndex } from "#text/lines";
import { joinBelow } from "#workspace/paths";
import type { SearchScope } from "../scope.ts";
import type { Quoter } from "../structures/quoter.ts";
import { type Result, symbolOf } from "../structures/result.ts";

const MAX_SKELETON_LINES = 12;

/** The start of a function's skeleton, indented to stand under its header. */
export async function skeletonLines(scope: SearchScope, result: Result | undefined, quoter: Quoter): Promise<string[]> {
  const symbol = result && symbolOf(result);
  if (!symbol || !isCallable(symbol)) {
    return [];
  }
  const text = withoutOthers(quoter.linesOf(result.file), result.facts?.symbols ?? [], symbol);
  const [facts] = await scope.facts.ofTexts([{ path: joinBelow(scope.folder, result.file), text }], scope.task);
  if (typeof facts !== "object") {
    return [];
  }
  const index = facts.symbols.findIndex(
    ({ name, startLine, endLine }) =>
      name === symbol.name && startLine === symbol.startLine && endLine === symbol.endLine,
  );
  const lines = index < 0 ? [] : skeletonOf(facts, index, SHALLOW_DEPTH).map(skeletonText);
  const quoted = quoter.matches(result, result.lines.length).map((match) => match.text.trim());
  if (lines.every((line) => quoted.includes(line.trim()))) {
    return [];
  }
  const kept = lines.length > MAX_SKELETON_LINES ? [...lines.slice(0, MAX_SKELETON_LINES - 1), DROPPED] : lines;
  return kept.map((line) => `   ${line}`);
}

/** Empties the lines of the other functions and types, because parsing a large file again would double a query's time. */
function withoutOthers(lines: LineIndex, symbols: readonly CodeSymbol[], kept: CodeSymbol): string {
  const { text } = lines;
  let shortened = "";
  let from = 0;
  for (const other of symbols) {
    const isApart = other.start >= from && (other.end <= kept.start || other.start >= kept.end);
    const fillsItsLines = (): boolean =>
      other.end === lines.endOf(other.endLine) && text.slice(lines.startOf(other.startLine), other.start).trim() === "";
    if (isApart && (isCallable(other) || isType(other)) && fillsItsLines()) {
      shortened += text.slice(from, other.start) + "\n".repeat(other.endLine - other.startLine);
      from = other.end;
    }
  }
  return shortened + text.slice(from);
}
