/** Finds the indentation errors that the grammar accepts. They are the commonest way for an edit to break Python. */

import type { Linker } from "../linker.ts";
import type { SyntaxNode } from "../syntax.ts";

/** The width of the white space before a statement that starts its line. */
function indentOf({ source, start }: SyntaxNode): number | undefined {
  let lineStart = start;
  while (source[lineStart - 1] === " " || source[lineStart - 1] === "\t") {
    lineStart--;
  }
  const startsLine = lineStart === 0 || source[lineStart - 1] === "\n";
  return startsLine && source[lineStart - 2] !== "\\" ? start - lineStart : undefined;
}

export function checkIndentation(block: SyntaxNode, linker: Linker): void {
  if (block.children.length === 0 && block.parent) {
    linker.problem(block.parent);
  }
  let expected = block.parent ? undefined : 0;
  for (const statement of block.children) {
    const indent = indentOf(statement);
    expected ??= indent;
    if (indent !== undefined && indent !== expected) {
      linker.problem(statement);
      return;
    }
  }
}
