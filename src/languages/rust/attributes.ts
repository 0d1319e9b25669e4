/** Attributes are the siblings before an item, not its children. */

import type { SyntaxNode } from "../syntax.ts";

/** Nearest first. */
export function attributesOf(node: SyntaxNode): SyntaxNode[] {
  const attributes: SyntaxNode[] = [];
  for (let before = node.sibling(-1); before?.type === "attribute_item"; before = before.sibling(-1)) {
    attributes.push(before);
  }
  return attributes;
}
