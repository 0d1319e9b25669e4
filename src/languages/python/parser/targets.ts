/** What stands before an `=` is read as an expression first, and turned into a pattern once the `=` shows. */

import { SyntaxNode } from "../../syntax.ts";
import { Declined } from "./tokens.ts";

const PATTERN_TYPES: Readonly<Record<string, string>> = {
  expression_list: "pattern_list",
  tuple: "tuple_pattern",
  parenthesized_expression: "tuple_pattern",
  list: "list_pattern",
  list_splat: "list_splat_pattern",
};

export function isSingleTarget({ type }: SyntaxNode): boolean {
  return type === "identifier" || type === "attribute" || type === "subscript";
}

export function asPattern(expression: SyntaxNode): SyntaxNode {
  if (isSingleTarget(expression)) {
    return expression;
  }
  const type = PATTERN_TYPES[expression.type];
  if (!type) {
    throw new Declined();
  }
  const pattern = new SyntaxNode(type, expression.source, expression.start, expression.end);
  for (const part of expression.children) {
    pattern.add(asPattern(part));
  }
  return pattern;
}
