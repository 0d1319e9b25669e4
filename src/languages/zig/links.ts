/** What Zig's names stand for. Types are values there, so the same rules serve both. */

import { dirname, join } from "node:path/posix";
import type { Linker, Value } from "../linker.ts";
import type { Resolution } from "../resolution.ts";
import { builtinRule, each, firstChildRule, ignoreAll, lastChildRule, nameRule, unquote } from "../rules.ts";
import type { SyntaxNode } from "../syntax.ts";
import type { LinkRule, ValueRule } from "../table.ts";

const CONTAINERS = ["struct_declaration", "union_declaration", "enum_declaration", "opaque_declaration"];
/** The specifier of a file's reference to itself, as the struct that it is. */
const OWN_FILE = "@This()";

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

const sequenceValue: ValueRule = (node, linker) => linker.collection(linker.typed(node.children.at(-1)));

export const zigValues: Record<string, ValueRule> = {
  identifier: nameRule,
  field_expression: fieldValue,
  builtin_function: builtinValue,
  call_expression: (node, linker) => linker.call(linker.value(node.field("function"))),
  struct_initializer: (node, linker) => linker.typed(node.children[0]),
  index_expression: (node, linker) => linker.element(linker.value(node.field("object"))),
  binary_expression: (node, linker) => (node.token("orelse") ? linker.value(node.field("left")) : linker.unknown),
  ...each(CONTAINERS.join(" "), containerValue),
  ...each("slice_type array_type", sequenceValue),
  ...each("pointer_type nullable_type error_union_type try_expression unary_expression", lastChildRule),
  ...each("parenthesized_expression catch_expression null_coercion_expression dereference_expression", firstChildRule),
  ...each("builtin_type string multiline_string integer float character", builtinRule),
};

function linkVariable(node: SyntaxNode, linker: Linker): void {
  const type = node.field("type");
  const value = node.token("=") ? node.children.at(-1) : undefined;
  const definesType = linker.symbolOf(node) && CONTAINERS.includes(value?.type ?? "");
  if ((node.token("const") || node.token("var")) && !definesType) {
    linker.declare(node.child("identifier"), type ? linker.typed(type) : linker.value(value), node);
  }
}

function linkFunction(node: SyntaxNode, linker: Linker): void {
  const list = node.child("parameters");
  for (const parameter of list?.children ?? []) {
    const type = parameter.field("type");
    const isOpen = type?.text === "type" || type?.text === "anytype";
    linker.declare(parameter.field("name"), isOpen ? linker.unknown : linker.typed(type), list);
  }
  const result = node.field("type");
  linker.signature(node, { result: result?.text === "type" ? undefined : linker.typed(result) });
  if (node.parent?.parent === undefined && node.field("name")?.text === "main") {
    linker.describeFile({ entryPoint: "fn main" });
  }
}

/** `|item|` takes an element in a `for`, and what an optional holds in an `if` or a `while`. */
function linkPayload(node: SyntaxNode, linker: Linker): void {
  const holder = node.parent;
  node.children.forEach((name, position) => {
    const isLoop = holder?.type.startsWith("for_");
    const source = isLoop ? holder?.children[position] : holder?.field("condition");
    linker.declare(name, isLoop ? linker.element(linker.value(source)) : linker.value(source), node);
  });
}

export const zigLinks: Record<string, LinkRule> = {
  variable_declaration: linkVariable,
  function_declaration: linkFunction,
  payload: linkPayload,
  container_field: (node, linker) => {
    if (linker.symbolOf(node)?.type === "property") {
      linker.declare(node.field("name"), linker.typed(node.field("type")), node);
    }
  },
  return_expression: (node, linker) => linker.returns(node, linker.value(node.children[0])),
  using_namespace_declaration: (node, linker) => {
    const target = linker.value(node.children[0]);
    linker.import(node, node.children[0]?.text ?? "", { target, isWildcard: true, isReexport: true, isDeferred: true });
  },
  ...each("block_label break_label", ignoreAll),
};

export const zigResolution: Resolution = {
  family: "zig",
  sharedScope: "file",
  hasImplicitReceiver: true,
  isCalledImplicitly: (name) => name === "main" || name === "build",
  // The build script names other modules. A root file of the same name is the convention.
  locate: (specifier, fromFile, layout) => {
    if (specifier === OWN_FILE) {
      return [fromFile];
    }
    if (specifier.endsWith(".zig")) {
      return [join(dirname(fromFile), specifier)].filter((file) => layout.has(file));
    }
    const named = specifier === "builtin" || specifier === "root" ? [] : layout.filesNamed(`${specifier}.zig`);
    return named.length === 1 ? named : [];
  },
};
