/** Which names Ruby's statements bind, and which calls load files or mix in modules. */

import type { Linker, Value } from "../linker.ts";
import { placed } from "../reshaping.ts";
import { each, returnRule } from "../rules.ts";
import type { SyntaxNode } from "../syntax.ts";
import type { LinkRule } from "../table.ts";
import { ATTRIBUTE_CALL, argumentsOf, commandName, IMPORT_CALLS, literalName } from "./symbols.ts";

const MAIN_GUARD = /^(?:__FILE__\s*==\s*(?:\$0|\$PROGRAM_NAME)|(?:\$0|\$PROGRAM_NAME)\s*==\s*__FILE__)$/;
const MIXIN_CALL = /^(?:include|prepend|extend)$/;
/** Rails' calls that name methods by symbols. */
const CALLBACK_CALL = /^(?:before|after|around)_\w+$|^(?:validate|helper_method)$/;

function containerOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.closest("class", "module");
}

/** Binds whatever stands on the left of an assignment or in a list of parameters. */
function bind(target: SyntaxNode | undefined, value: Value, statement: SyntaxNode, linker: Linker): void {
  const container = target?.type === "instance_variable" ? containerOf(target) : undefined;
  if (target && container) {
    linker.declareAt(container, target.text, value);
  } else if (
    target?.type === "identifier" &&
    target.closest("method", "singleton_method", "block", "do_block", "lambda")
  ) {
    linker.declare(target, value, statement);
    // A block shares the variables around it.
    if (statement.type.endsWith("assignment") && statement.closest("block", "do_block", "method")?.type !== "method") {
      linker.assign(target, value, statement);
    }
  } else if (target?.type === "identifier" || (target?.type === "constant" && linker.symbolOf(statement))) {
    linker.declare(target, value, statement);
  } else if (target && /_list$|^destructured|^rest_|_parameter$/.test(target.type)) {
    for (const part of target.children.filter((child) => child.role !== "value")) {
      bind(part, linker.unknown, statement, linker);
    }
  }
}

function linkParameters(node: SyntaxNode, linker: Linker): void {
  const call = node.type === "block_parameters" ? node.parent?.parent : undefined;
  const isTap = call?.field("method")?.text === "tap";
  const block = call?.type === "call" ? linker.parameter(linker.value(call.field("method")), 0) : linker.unknown;
  node.children.forEach((parameter, position) => {
    const fallback = parameter.field("value");
    const passed = isTap ? linker.value(call?.field("receiver")) : linker.parameter(block, position);
    if (fallback) {
      linker.declare(parameter.field("name"), linker.either([linker.unknown, linker.value(fallback)]), parameter);
    } else {
      bind(parameter, passed, parameter, linker);
    }
  });
}

function linkMethod(node: SyntaxNode, linker: Linker): void {
  const body = node.field("body");
  const last =
    body?.type === "body_statement"
      ? body.children.findLast((child) => !/^(?:rescue|ensure|heredoc_body)$/.test(child.type))
      : body;
  linker.ignore(node.field("name")?.children[0]);
  if (last?.type !== "return") {
    linker.returns(node, linker.value(last));
  }
  if (linker.symbolOf(node)?.owner) {
    linker.belongsTo(node, linker.value(node.field("object")));
  }
}

function mixinsOf(call: SyntaxNode): SyntaxNode[] {
  return MIXIN_CALL.test(commandName(call)) ? argumentsOf(call) : [];
}

/**
 * A name in a class's body is also sought in its bases, so the name of a mixin would depend on itself. The base is
 * therefore sought directly in the class and around it, and the written name only gives the reference.
 */
function linkMixins(container: SyntaxNode, mixins: readonly SyntaxNode[], linker: Linker): void {
  for (const mixin of mixins.filter(({ type }) => type === "constant" || type === "scope_resolution")) {
    const [head = "", ...rest] = mixin.text.split("::");
    const around = linker.lookUp(container.parent ?? container, head);
    const heads = head === "" ? [linker.root] : [linker.member(linker.defined(container), head), around];
    linker.extends(
      container,
      heads.map((start) => linker.path(start, rest)),
    );
    linker.extends(mixin, [linker.value(mixin)]);
  }
}

function linkContainer(node: SyntaxNode, linker: Linker): void {
  // Methods are sought in the last mixin first, and in the superclass last.
  linkMixins(node, node.field("body")?.children.flatMap(mixinsOf).reverse() ?? [], linker);
  const base = node.field("superclass")?.children[0];
  if (base) {
    linker.extends(node, [linker.value(base)]);
  }
  const name = node.field("name");
  if (name?.type === "scope_resolution") {
    const scope = name.field("scope");
    linker.ignore(name);
    if (scope && node.type === "class") {
      linker.belongsTo(node, linker.value(scope));
    }
  }
}

function linkImport(node: SyntaxNode, command: string, linker: Linker): void {
  const path = argumentsOf(node).at(-1);
  const specifier = path?.type === "string" ? literalName(path)?.text : undefined;
  if (specifier) {
    const isRelative = command === "require_relative" && !specifier.startsWith(".");
    linker.import(node, isRelative ? `./${specifier}` : specifier, { isDeferred: command === "autoload" });
  }
}

/** An attribute reads the instance variable of its name, and answers to its setter's name too. */
function linkAttributes(node: SyntaxNode, linker: Linker): void {
  const container = containerOf(node);
  const attributes = argumentsOf(node).filter(literalName);
  for (const attribute of attributes) {
    const name = literalName(attribute)?.text;
    const holder = attributes.length === 1 ? node : attribute;
    linker.signature(holder, { result: linker.member(linker.self(container?.field("body") ?? node), `@${name}`) });
    if (container && !commandName(node).endsWith("reader")) {
      linker.declareAt(container, `${name}=`, linker.defined(holder));
    }
  }
}

function referToMethod(symbol: SyntaxNode | undefined, receiver: Value, linker: Linker): Value {
  const name = literalName(symbol);
  return name && symbol ? linker.member(receiver, placed(name, symbol)) : linker.unknown;
}

function linkCall(node: SyntaxNode, linker: Linker): void {
  const command = commandName(node);
  const container = MIXIN_CALL.test(command) ? containerOf(node) : undefined;
  if (container && node.parent?.parent !== container) {
    linkMixins(container, mixinsOf(node), linker);
  } else if (IMPORT_CALLS.has(command)) {
    linkImport(node, command, linker);
  } else if (ATTRIBUTE_CALL.test(command)) {
    linkAttributes(node, linker);
  } else if (command === "alias_method") {
    referToMethod(argumentsOf(node)[1], linker.self(node.parent ?? node), linker);
  } else if (CALLBACK_CALL.test(command)) {
    for (const argument of argumentsOf(node)) {
      const isCondition = /^(?:if|unless)$/.test(argument.field("key")?.text ?? "");
      linker.call(referToMethod(isCondition ? argument.field("value") : argument, linker.self(node), linker));
    }
  }
}

/** `items.map(&:name)` calls `name` on each item. */
function linkBlockArgument(node: SyntaxNode, linker: Linker): void {
  const receiver = linker.value(node.parent?.parent?.field("receiver"));
  linker.call(referToMethod(node.child("simple_symbol"), linker.element(receiver), linker));
}

function linkRescue(node: SyntaxNode, linker: Linker): void {
  const variable = node.field("variable");
  const types = node.field("exceptions")?.children ?? [];
  bind(variable?.children[0], linker.either(types.map((type) => linker.typed(type))), variable ?? node, linker);
}

export const rubyLinks: Record<string, LinkRule> = {
  ...each("method singleton_method", linkMethod),
  ...each("method_parameters block_parameters lambda_parameters", linkParameters),
  ...each("class module", linkContainer),
  ...each<LinkRule>("assignment operator_assignment", (node, linker) => {
    if (node.type === "assignment" || node.token("||=")) {
      bind(node.field("left"), linker.value(node.field("right")), node, linker);
    }
  }),
  ...each<LinkRule>("if if_modifier", (node, linker) => {
    if (node.parent?.type === "program" && MAIN_GUARD.test(node.field("condition")?.text ?? "")) {
      linker.describeFile({ entryPoint: "__FILE__ guard" });
    }
  }),
  program: (node, linker) =>
    linker.describeFile({ entryPoint: node.source.startsWith("#!") ? "#! script" : undefined }),
  call: linkCall,
  block_argument: linkBlockArgument,
  rescue: linkRescue,
  return: returnRule,
  alias: (node, linker) => {
    const original = node.field("alias");
    const name = literalName(original) ?? original;
    linker.member(linker.self(node.parent ?? node), name && placed(name, node));
  },
  for: (node, linker) => {
    const iterated = node.field("value") ?? node;
    bind(node.field("pattern"), linker.element(linker.value(iterated.children[0])), iterated, linker);
  },
};
