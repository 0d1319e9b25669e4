/** What Zig's expressions stand for. Types are values there, so the same rules serve both. */

import type { Linker, Value } from "../linker.ts";
import { builtinRule, each, firstChildRule, lastChildRule, nameRule, sequenceRule, unquote } from "../rules.ts";
import type { SyntaxNode } from "../syntax.ts";
import type { ValueRule } from "../table.ts";
import { OWN_FILE } from "./resolution.ts";

export const CONTAINERS = ["struct_declaration", "union_declaration", "enum_declaration", "opaque_declaration"];

function containerValue(node: SyntaxNode, linker: Linker): Value {
  return linker.defined(node.parent?.type === "variable_declaration" ? node.parent : node);
}

function builtinValue(node: SyntaxNode, linker: Linker): Value {
  const first = node.child("arguments")?.children[0];
  const container = node.closest(...CONTAINERS);
  switch (node.children[0]?.text) {
    case "@import":
      return linker.import(node, unquote(first?.text ?? ""), { isDeferred: true });
    case "@This":
      return container ? containerValue(container, linker) : linker.import(node, OWN_FILE, { isDeferred: true });
    case "@as":
      return linker.typed(first);
    default:
      return linker.unknown;
  }
}

/** `.name` alone is a member of whatever type is expected there. */
function fieldValue(node: SyntaxNode, linker: Linker): Value {
  const declared = node.closest("variable_declaration");
  const isInitial = declared?.children.at(-1)?.start === node.start;
  const holder = node.field("object") ?? (isInitial ? declared?.field("type") : undefined);
  return linker.member(linker.value(holder), node.field("member"));
}

export const zigValues: Record<string, ValueRule> = {
  identifier: nameRule,
  field_expression: fieldValue,
  builtin_function: builtinValue,
  call_expression: (node, linker) => linker.call(linker.value(node.field("function"))),
  struct_initializer: (node, linker) => linker.typed(node.children[0]),
  index_expression: (node, linker) => linker.element(linker.value(node.field("object"))),
  binary_expression: (node, linker) => (node.token("orelse") ? linker.value(node.field("left")) : linker.unknown),
  ...each(CONTAINERS.join(" "), containerValue),
  ...each("slice_type array_type", sequenceRule),
  ...each("pointer_type nullable_type error_union_type try_expression unary_expression", lastChildRule),
  ...each("parenthesized_expression catch_expression null_coercion_expression dereference_expression", firstChildRule),
  ...each("builtin_type string multiline_string integer float character", builtinRule),
};
