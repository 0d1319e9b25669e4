/** What Swift's names stand for. A module's files all see each other, so its imports bind nothing. */

import { dirname, join } from "node:path/posix";
import type { Linker, Value } from "../linker.ts";
import type { Resolution } from "../resolution.ts";
import {
  builtinRule,
  definedRule,
  each,
  fieldRule,
  firstChildRule,
  ignoreAll,
  nameRule,
  selfRule,
  superRule,
  words,
} from "../rules.ts";
import type { SyntaxNode } from "../syntax.ts";
import type { LinkRule, ValueRule } from "../table.ts";

const MOST_ARGUMENTS = 255;
const ENTRY_ATTRIBUTE = /^@(?:main|UIApplicationMain|NSApplicationMain)$/;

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

const sequenceValue: ValueRule = (node, linker) => linker.collection(linker.typed(node.children.at(-1)));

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
  ...each("array_type dictionary_type", sequenceValue),
  ...each("try_expression await_expression", fieldRule("expr")),
  ...each(
    `optional_type type_annotation opaque_type existential_type postfix_expression tuple_expression
    nil_coalescing_expression inheritance_specifier`,
    firstChildRule,
  ),
  ...each("line_string_literal integer_literal real_literal boolean_literal array_literal", builtinRule),
};

/** The value of a name, from the annotation or the initial value that follows it. */
function valueAfter(name: SyntaxNode, linker: Linker): Value {
  const next = name.sibling(1);
  return next?.type === "type_annotation" ? linker.typed(next) : linker.value(next);
}

function bind(pattern: SyntaxNode, value: Value, statement: SyntaxNode | undefined, linker: Linker): void {
  const parts = pattern.childrenOf("pattern");
  for (const part of parts) {
    bind(part, linker.unknown, statement, linker);
  }
  if (parts.length === 0) {
    linker.declare(pattern.child("simple_identifier"), value, statement);
  }
}

function linkProperty(node: SyntaxNode, linker: Linker): void {
  for (const pattern of node.fields("name")) {
    bind(pattern, valueAfter(pattern, linker), node, linker);
  }
}

/** `if let` and `guard let`. Without a value, the name keeps the meaning that it has. */
function linkConditions(node: SyntaxNode, linker: Linker): void {
  for (const name of node.fields("bound_identifier")) {
    const next = name.sibling(1);
    if (next && (next.type === "type_annotation" || node.source.slice(name.end, next.start).trim() === "=")) {
      linker.declare(name, valueAfter(name, linker), next);
    }
  }
}

function linkParameter(parameter: SyntaxNode, linker: Linker): Value {
  const [name, type] = parameter.fields("name");
  const value = linker.typed(type);
  linker.ignore(parameter.field("external_name"));
  linker.declare(name, value, parameter);
  return value;
}

function linkFunction(node: SyntaxNode, linker: Linker): void {
  const written = node.childrenOf("parameter");
  const parameters = written.map((parameter) => linkParameter(parameter, linker));
  const variadic = written.filter((parameter) => parameter.token("...")).length;
  const fewest = written.length - node.fields("default_value").length - variadic;
  const result = node.token("->") ? linker.typed(node.fields("name").at(-1)) : linker.builtin;
  linker.signature(node, { result, parameters, arity: [fewest, variadic > 0 ? MOST_ARGUMENTS : written.length] });
}

function linkType(node: SyntaxNode, linker: Linker): void {
  const name = node.field("name");
  if (name?.type === "user_type") {
    linker.belongsTo(node, linker.value(name));
  }
  linker.extends(
    node,
    node.childrenOf("inheritance_specifier").map((base) => linker.value(base)),
  );
  const attribute = node.child("modifiers")?.children.find(({ text }) => ENTRY_ATTRIBUTE.test(text));
  linker.describeFile({ entryPoint: attribute?.text });
}

export const swiftLinks: Record<string, LinkRule> = {
  ...each("class_declaration protocol_declaration", linkType),
  ...each("function_declaration protocol_function_declaration init_declaration subscript_declaration", linkFunction),
  ...each("property_declaration protocol_property_declaration", linkProperty),
  ...each("if_statement guard_statement while_statement", linkConditions),
  ...each("value_argument_label directive", ignoreAll),
  lambda_parameter: linkParameter,
  typealias_declaration: (node, linker) => linker.aliases(node, linker.value(node.children.at(-1))),
  for_statement: (node, linker) => {
    const collection = node.field("collection");
    bind(node.field("item") ?? node, linker.element(linker.value(collection)), collection, linker);
  },
  // In a `case`, a name is bound by `let`, and is otherwise one of an enum's members.
  switch_pattern: (node, linker) => {
    const [pattern] = node.children;
    const member = pattern?.child("simple_identifier");
    if (member && node.source[member.start - 1] === ".") {
      linker.member(linker.value(node.parent?.parent?.field("expr")), member);
    }
    for (const part of /\b(?:let|var) /.test(node.text) ? (pattern?.childrenOf("pattern") ?? []) : []) {
      bind(part, linker.unknown, node, linker);
    }
  },
  import_declaration: (node, linker) => {
    ignoreAll(node, linker);
    linker.import(node, node.child("identifier")?.children[0]?.text ?? "");
  },
};

export const swiftResolution: Resolution = {
  family: "swift",
  sharedScope: "global",
  hasImplicitReceiver: true,
  privateMeansFile: true,
  elementMethods: words("first last removeFirst removeLast popLast remove randomElement"),
  collectionMethods: words("filter sorted reversed shuffled dropFirst dropLast prefix suffix values"),
  isCalledImplicitly: (name) => /^(?:main|deinit|subscript|\W+)$/.test(name),
  locate: (specifier, fromFile, layout) => {
    const manifest = layout.findUp(dirname(fromFile), "Package.swift");
    const files = manifest ? layout.filesIn(join(dirname(manifest), "Sources", specifier)) : [];
    return files.filter((file) => /\.swift$/i.test(file));
  },
};
