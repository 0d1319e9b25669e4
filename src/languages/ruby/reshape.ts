/**
 * Adds to Ruby's tree what the grammar leaves open.
 *
 * A bare name is a call unless an assignment or a parameter came before it, so those that are calls become `call`
 * nodes. Clauses that list their statements directly get a body, as all others have.
 */

import { groupChildren, wrap } from "../reshaping.ts";
import { words } from "../rules.ts";
import type { SyntaxNode } from "../syntax.ts";

/** These see none of the local variables around them. */
const FRESH_SCOPES = new Set(words("method singleton_method class module singleton_class"));
const NESTED_SCOPES = new Set(words("block do_block lambda"));
const CLAUSES = new Set(words("rescue else ensure"));
const BINDING_PARENTS = new Set(
  words(`method_parameters block_parameters lambda_parameters destructured_parameter left_assignment_list
    destructured_left_assignment rest_assignment exception_variable array_pattern find_pattern`),
);
const NAMING_PARENTS = new Set(words("method singleton_method setter alias undef"));
const KEYWORD = /^__(?:FILE|LINE|ENCODING|method|dir)__$|^_\d$/;
const NAMED_GROUP = /\(\?<(\w+)>/g;

/** Whether this identifier gives a local variable its value. */
function isBinding(identifier: SyntaxNode): boolean {
  const parent = identifier.parent?.type ?? "";
  switch (identifier.role) {
    case "left":
      return parent.endsWith("assignment");
    case "name":
      return parent.endsWith("_parameter") || parent === "as_pattern";
    case "pattern":
      return parent !== "when";
    case "value":
      return parent === "keyword_pattern";
    default:
      return BINDING_PARENTS.has(parent);
  }
}

function isMethodName(identifier: SyntaxNode): boolean {
  const { role, parent } = identifier;
  return role === "method" || (role !== "body" && role !== "object" && NAMING_PARENTS.has(parent?.type ?? ""));
}

/** The names that a node binds without an identifier: `in {name:}` and `/(?<name>.)/ =~ text`. */
function impliedLocals(node: SyntaxNode): string[] {
  if (node.type === "keyword_pattern" && !node.field("value")) {
    return [node.field("key")?.text ?? ""];
  }
  const isMatched = node.type === "regex" && node.role === "left";
  return isMatched ? Array.from(node.text.matchAll(NAMED_GROUP), (group) => group[1] ?? "") : [];
}

/** `scopes` holds the local names in sight, innermost last. */
export function reshape(node: SyntaxNode, scopes: readonly Set<string>[] = [new Set()]): void {
  if (node.type === "begin" || node.type === "else" || node.type === "ensure") {
    const statements = node.children.filter((child) => !CLAUSES.has(child.type));
    groupChildren(node, statements, "body_statement");
  }
  for (const name of impliedLocals(node)) {
    scopes.at(-1)?.add(name);
  }
  const outer = FRESH_SCOPES.has(node.type) ? [] : scopes;
  const inner = outer !== scopes || NESTED_SCOPES.has(node.type) ? [...outer, new Set<string>()] : scopes;
  node.children.forEach((child, position) => {
    const isOutside = child.role === "object" || child.role === "superclass" || child.role === "value";
    const visible = isOutside ? scopes : inner;
    if (child.type !== "identifier") {
      reshape(child, visible);
    } else if (isBinding(child)) {
      inner.at(-1)?.add(child.text);
    } else if (!isMethodName(child) && !isLocal(child.text, visible)) {
      node.children[position] = wrap(child, "call", "method");
    }
  });
}

function isLocal(name: string, scopes: readonly Set<string>[]): boolean {
  return scopes.some((locals) => locals.has(name)) || KEYWORD.test(name);
}
