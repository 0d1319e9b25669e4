/** The one line that stands for a symbol. */

import type { CodeSymbol, SymbolType } from "#core/model";
import { isCallable } from "#core/symbols";
import { clip, formatRange, plural } from "#core/wording";

export interface HeaderOptions {
  showSignatures: boolean;
  showDecorators: boolean;
  showDocstrings: boolean;
  showComplexity: boolean;
}

export const FULL_HEADER: HeaderOptions = {
  showSignatures: true,
  showDecorators: true,
  showDocstrings: true,
  showComplexity: false,
};
export const BARE_HEADER: HeaderOptions = {
  showSignatures: false,
  showDecorators: false,
  showDocstrings: false,
  showComplexity: false,
};

const MAX_NAME_LENGTH = 200;

/** The types that a name, a signature and its place in the tree do not give away. */
const LABELLED: ReadonlySet<SymbolType> = new Set([
  "struct",
  "union",
  "enum",
  "interface",
  "trait",
  "impl",
  "namespace",
  "module",
  "type",
  "macro",
  "test",
  "table",
  "view",
  "index",
  "procedure",
  "trigger",
  "sequence",
  "mixin",
  "code-block",
]);

export function displayName(symbol: CodeSymbol): string {
  return clip(symbol.owner ? `${symbol.owner}.${symbol.name}` : symbol.name, MAX_NAME_LENGTH);
}

/** `total (self) -> int @19-27 [@property] # Price in cents.` */
export function symbolHeader(symbol: CodeSymbol, options: HeaderOptions, name = displayName(symbol)): string {
  const parts = [name];
  if (options.showSignatures && symbol.signature) {
    parts.push(symbol.signature);
  }
  parts.push(`@${formatRange(symbol.startLine, symbol.endLine)}`);
  const marks = options.showDecorators ? [...(symbol.decorators ?? [])] : [];
  if (options.showSignatures) {
    const words = [
      ...(symbol.modifiers ?? []).filter((word) => word !== "public"),
      LABELLED.has(symbol.type) ? symbol.type : [],
    ];
    marks.push(...new Set(words.flat()));
  }
  if (marks.length > 0) {
    parts.push(`[${marks.join(" ")}]`);
  }
  if (options.showComplexity && isCallable(symbol)) {
    parts.push(
      `{${plural(symbol.endLine - symbol.startLine + 1, "line")}, depth ${symbol.maxDepth ?? 0}, ${plural(symbol.branches ?? 0, "branch", "branches")}}`,
    );
  }
  if (options.showDocstrings && symbol.doc) {
    parts.push(`# ${symbol.doc}`);
  }
  return parts.join(" ");
}
