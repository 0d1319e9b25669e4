/** Notices valid content that still swallows its neighbours, as an unclosed code fence or comment does. */

import type { Span } from "#core/model";
import type { FilePlan } from "../plan.ts";
import type { Parse } from "../syntax.ts";

const LISTED_NAMES = 5;

/** A warning about the symbols that no edit touched and that the file no longer has. */
export async function lostSymbols({ before, after, edits, target }: FilePlan, parse: Parse): Promise<string[]> {
  const [old, now] = [await parse(before), await parse(after.text)];
  if (typeof old === "string" || typeof now === "string") {
    return [];
  }
  const names = new Set(now.symbols.map(({ name }) => name));
  const isTouched = (symbol: Span): boolean =>
    edits.some(({ start, end }) => start <= symbol.end && symbol.start <= end);
  // A list item is named by its position, which any edit before it changes.
  const lost = old.symbols.filter(
    (symbol) => !names.has(symbol.name) && !/^\[\d+\]$/.test(symbol.name) && !isTouched(symbol),
  );
  const listed = lost.slice(0, LISTED_NAMES).map(({ name }) => name);
  const more = lost.length > LISTED_NAMES ? ", ..." : "";
  return lost.length === 0
    ? []
    : [
        `Warning: the text of ${listed.join(", ")}${more} is still in ${target.display}, but no longer reads as a symbol.`,
      ];
}
