/** Turns what a scanner found into symbols, nested by their ranges. */

import { type CodeSymbol, TOP_LEVEL } from "#core/model";
import type { ScannedSymbol } from "#languages/language";
import { setPresent } from "./describe.ts";
import type { Source } from "./source.ts";

export function nestScanned(scanned: readonly ScannedSymbol[], source: Source): CodeSymbol[] {
  const trimmed = scanned.map((found) => ({ ...found, end: source.trimEnd(found.start, found.end) }));
  const symbols: CodeSymbol[] = [];
  for (const found of trimmed.sort((left, right) => left.start - right.start || right.end - left.end)) {
    const { type, name, start, end } = found;
    let parent = symbols.length - 1;
    for (let outer = symbols[parent]; outer && (outer.end < end || outer.end <= start); outer = symbols[parent]) {
      parent = outer.parent;
    }
    const symbol: CodeSymbol = {
      type,
      name,
      parent: Math.max(parent, TOP_LEVEL),
      start,
      end,
      startLine: source.lines.lineAt(start),
      endLine: source.lines.lineAt(Math.max(start, end - 1)),
      nameLine: source.lines.lineAt(found.nameStart ?? start),
    };
    const comment = source.commentAbove(start);
    setPresent(symbol, {
      owner: found.owner,
      commentStart: comment?.start,
      signature: found.signature || undefined,
      modifiers: found.modifiers?.length ? found.modifiers : undefined,
      doc: found.doc ?? (comment && source.docIn(comment)),
    });
    symbols.push(symbol);
  }
  return symbols;
}
