/** Outlines as JSON. */

import { type CodeSymbol, TOP_LEVEL } from "#core/model";
import { isCallable, isType } from "#core/symbols";
import { formatPermissions } from "#core/wording";
import { type FileInfo, factsIn, shortfall } from "./file-info.ts";
import type { HeaderOptions } from "./header.ts";

interface Structure extends Record<string, unknown> {
  children?: Structure[];
}

export interface JsonSelection {
  /** In source order. Their ancestors are added. By default, all symbols. */
  indexes?: readonly number[];
  /** The verbatim text to give with a symbol. */
  sourceOf?(index: number): string | undefined;
}

export function fileJson(
  info: FileInfo,
  options: HeaderOptions,
  selection: JsonSelection = {},
): Record<string, unknown> {
  const facts = factsIn(info);
  const symbols = facts?.symbols ?? [];
  const top: Structure = {};
  const structures = new Map<number, Structure>([[TOP_LEVEL, top]]);
  const add = (index: number): Structure => {
    const symbol = symbols[index] as CodeSymbol;
    const parent = structures.get(symbol.parent) ?? add(symbol.parent);
    const structure = { ...symbolJson(symbol, options), source: selection.sourceOf?.(index) };
    parent.children ??= [];
    parent.children.push(structure);
    structures.set(index, structure);
    return structure;
  };
  for (const index of selection.indexes ?? symbols.keys()) {
    add(index);
  }
  return {
    file: info.file,
    size: info.size,
    modified: info.modifiedMs === undefined ? undefined : new Date(info.modifiedMs).toISOString(),
    permissions: info.mode === undefined ? undefined : formatPermissions(info.mode),
    image: facts?.image,
    structures: top.children ?? [],
    partial: info.parsed === "no outline" ? undefined : shortfall(info),
  };
}

function symbolJson(symbol: CodeSymbol, options: HeaderOptions): Structure {
  const complexity = {
    lines: symbol.endLine - symbol.startLine + 1,
    max_depth: symbol.maxDepth ?? 0,
    branches: symbol.branches ?? 0,
  };
  return {
    type: symbol.type,
    name: symbol.name,
    owner: symbol.owner,
    start_line: symbol.startLine,
    end_line: symbol.endLine,
    signature: options.showSignatures ? symbol.signature : undefined,
    decorators: options.showDecorators ? symbol.decorators : undefined,
    docstring: options.showDocstrings ? symbol.doc : undefined,
    modifiers: symbol.modifiers,
    complexity: isCallable(symbol) || (options.showComplexity && isType(symbol)) ? complexity : undefined,
  };
}
