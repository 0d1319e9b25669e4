/** What Swift's expressions and types stand for. */

import type { Linker, Value } from "../linker.ts";
import {
  builtinRule,
  definedRule,
  each,
  fieldRule,
  firstChildRule,
  nameRule,
  selfRule,
  sequenceRule,
  superRule,
} from "../rules.ts";
import type { SyntaxNode } from "../syntax.ts";
import type { ValueRule } from "../table.ts";

function userType(node: SyntaxNode, linker: Linker): Value {
  const [first, ...others] = node.childrenOf("type_identifier");
  const start = first?.text === "Self" ? linker.typeOf(linker.self(node)) : linker.name(first);
  return others.reduce((value, name) => linker.member(value, name), start);
}

function callValue(node: SyntaxNode, linker: Linker): Value {
  const [callee, suffix] = node.children;
  const list = suffix?.child("value_arguments");
  if (list && node.source[list.start] === "[") {
    return linker.element(linker.value(callee));
  }
  const count = (list?.children.length ?? 0) + (suffix?.childrenOf("lambda_literal").length ?? 0);
  return linker.call(linker.value(callee), count);
}

export const swiftValues: Record<string, ValueRule> = {
  simple_identifier: (node, linker) =>
    node.text === "Self" ? linker.typeOf(linker.self(node)) : nameRule(node, linker),
  user_type: userType,
  self_expression: selfRule,
  super_expression: superRule,
  lambda_literal: definedRule,
  navigation_expression: (node, linker) =>
    linker.member(linker.value(node.children[0]), node.field("suffix")?.field("suffix")),
  // `.name` is a member of whatever type is expected there.
  prefix_expression: (node, linker) =>
    node.source[node.start] === "." ? linker.member(linker.unknown, node.child("simple_identifier")) : linker.unknown,
  as_expression: (node, linker) => linker.typed(node.children.at(-1)),
  ...each("call_expression constructor_expression", callValue),
  ...each("array_type dictionary_type", sequenceRule),
  ...each("try_expression await_expression", fieldRule("expr")),
  ...each(
    `optional_type type_annotation opaque_type existential_type postfix_expression tuple_expression
    nil_coalescing_expression inheritance_specifier`,
    firstChildRule,
  ),
  ...each("line_string_literal integer_literal real_literal boolean_literal array_literal", builtinRule),
};
