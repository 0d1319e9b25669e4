/** Lua defines by assigning, so most of its symbols are assignments and table fields. */

import { isUpperCaseName, unquote } from "../rules.ts";
import type { SyntaxNode } from "../syntax.ts";
import type { Definition, Surroundings, SymbolRule } from "../table.ts";

const TEST_FUNCTIONS = /^(?:describe|context|it|test|spec)$/;

/** The last name of `a.b.c` or `a:c`. */
export function lastName(target: SyntaxNode | undefined): SyntaxNode | undefined {
  return target?.type === "identifier" ? target : (target?.field("field") ?? target?.field("method"));
}

export function requiredModule(node: SyntaxNode | undefined): string | undefined {
  const argument = node?.field("arguments")?.children[0];
  const isRequire = node?.type === "function_call" && node.field("name")?.text === "require";
  return isRequire && argument?.type === "string" ? argument.field("content")?.text : undefined;
}

function functionDefinition(target: SyntaxNode | undefined, value: SyntaxNode, isPrivate: boolean): Definition {
  return {
    type: "function",
    name: lastName(target),
    owner: target?.field("table")?.text,
    scope: value,
    body: value.field("body"),
    signature: value.field("parameters")?.text,
    isPrivate,
  };
}

function assignmentRule(node: SyntaxNode): Definition[] {
  const isLocal = node.parent?.type === "variable_declaration";
  const range = isLocal ? node.parent : node;
  const targets = node.child("variable_list")?.fields("name") ?? [];
  const values = node.child("expression_list")?.children ?? [];
  if (values.length > 0 && values.every((value) => requiredModule(value.field("table") ?? value))) {
    return [{ type: "imports", range }];
  }
  return targets.flatMap((target, position): Definition[] => {
    const value = values[position];
    if (target.type === "bracket_index_expression") {
      return [];
    }
    if (value?.type === "function_definition") {
      return [{ ...functionDefinition(target, value, isLocal), range }];
    }
    const name = lastName(target);
    if (range?.parent?.type !== "chunk" || !name) {
      return [];
    }
    const isTable = value?.type === "table_constructor" && value.children.some(isFunctionField);
    return [
      {
        type: isUpperCaseName(name.text) && value?.type !== "table_constructor" ? "constant" : "variable",
        name,
        range,
        owner: target.field("table")?.text,
        scope: targets.length === 1 ? node : (value ?? target),
        signature: isTable || targets.length > 1 ? "" : undefined,
        isPrivate: isLocal,
      },
    ];
  });
}

function isFunctionField(field: SyntaxNode): boolean {
  return field.field("value")?.type === "function_definition";
}

function fieldRule(node: SyntaxNode, around: Surroundings): Definition | undefined {
  const key = node.field("name");
  const value = node.field("value");
  const isComputed = node.text.startsWith("[") && key?.type !== "string";
  if (!key || !value || isComputed || !isFunctionField(node)) {
    return undefined;
  }
  const holder = node.parent?.parent?.parent?.type;
  const isKnownByName = around.parent !== undefined && holder === "assignment_statement";
  const name = key.type === "string" ? unquote(key.text) : key;
  return { ...functionDefinition(undefined, value, false), name, isLocal: !isKnownByName };
}

function callRule(node: SyntaxNode): Definition | undefined {
  const [title, body] = node.field("arguments")?.children ?? [];
  if (node.parent?.type === "chunk" && requiredModule(node)) {
    return { type: "imports" };
  }
  const isTest =
    title?.type === "string" &&
    body?.type === "function_definition" &&
    TEST_FUNCTIONS.test(node.field("name")?.text ?? "");
  return isTest
    ? { type: "test", name: title.field("content"), scope: body, body: body.field("body"), signature: "" }
    : undefined;
}

export const luaSymbols: Record<string, SymbolRule> = {
  function_declaration: (node) => functionDefinition(node.field("name"), node, node.token("local") !== undefined),
  assignment_statement: assignmentRule,
  field: fieldRule,
  function_call: callRule,
};
