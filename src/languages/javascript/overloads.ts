/** An implementation and the overload signatures above it are one symbol. */

import type { SyntaxNode } from "../syntax.ts";
import type { Definition } from "../table.ts";

const WRAPPER = /^(?:export_statement|ambient_declaration)$/;

function outermost(node: SyntaxNode): SyntaxNode {
  return node.parent && WRAPPER.test(node.parent.type) ? outermost(node.parent) : node;
}

function innermost(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node && WRAPPER.test(node.type) ? innermost(node.children.at(-1)) : node;
}

/** Whether the first statement is a signature of the function that the second declares. */
function overloads(first: SyntaxNode | undefined, second: SyntaxNode | undefined): boolean {
  const signature = innermost(first);
  const next = innermost(second);
  if (
    !signature ||
    !/(?:function|method)_signature$/.test(signature.type) ||
    signature.token("get") ||
    signature.token("set")
  ) {
    return false;
  }
  return next?.field("parameters") !== undefined && next.field("name")?.text === signature.field("name")?.text;
}

export function withOverloads(node: SyntaxNode, definition: Definition): Definition | undefined {
  const statement = outermost(node);
  if (overloads(statement, statement.sibling(1))) {
    return undefined;
  }
  let first = statement;
  for (let before = first.sibling(-1); before && overloads(before, first); before = first.sibling(-1)) {
    first = before;
  }
  return first === statement ? definition : { ...definition, start: first.start, modifiers: ["overloaded"] };
}
