/** Which names Zig's statements bind. */

import type { Linker } from "../linker.ts";
import { each, ignoreAll } from "../rules.ts";
import type { SyntaxNode } from "../syntax.ts";
import type { LinkRule } from "../table.ts";
import { CONTAINERS } from "./values.ts";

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
