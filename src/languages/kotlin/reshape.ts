import { groupChildren, wrap } from "../reshaping.ts";
import type { SyntaxNode } from "../syntax.ts";

/** The grammar takes `break` and `continue` for names, and gives a lambda's statements no block. */
export function reshapeBlock(node: SyntaxNode): void {
  node.children.forEach((child, position) => {
    if (child.type === "identifier" && /^(?:break|continue)$/.test(child.text)) {
      node.children[position] = wrap(child, "jump");
    }
  });
  if (node.type === "lambda_literal") {
    const statements = node.children.filter((child) => child.type !== "lambda_parameters");
    groupChildren(node, statements, "statements");
  }
}
