/** The definitions of C and C++. */

import { each, unquote } from "../rules.ts";
import { firstAtOrAfter, type SyntaxNode } from "../syntax.ts";
import type { Definition, Surroundings, SymbolRule } from "../table.ts";
import { type Declarator, readDeclarator, withoutArguments } from "./declarators.ts";

const TYPE_KINDS: Record<string, Definition["type"]> = {
  class_specifier: "class",
  struct_specifier: "struct",
  union_specifier: "union",
  enum_specifier: "enum",
};
const DECLARATIONS = /^(?:declaration|field_declaration|type_definition)$/;
const WRAPPERS = /^(?:template_declaration|friend_declaration|linkage_specification)$/;
/** `TYPED_TEST_P` only makes a pattern, from which another macro makes tests. */
const TEST_MACRO = /^(?!TYPED_TEST_P)(?:\w+_)?(?:TEST(?:_[FP]|_CASE\w*)?|SCENARIO)$/;
const MACRO_HEAD = /^(\w+)\s*\(([\s\S]*)\)\s*$/;
/** The semicolon after a type's closing brace may follow some attributes. */
const TYPE_TAIL = /^(?:[ \t]*\w+(?:\([\w\s(),]*\))?)?\s*;/;
const TYPE_TAIL_WINDOW = 200;

function outermost(node: SyntaxNode): SyntaxNode {
  return node.parent && WRAPPERS.test(node.parent.type) ? outermost(node.parent) : node;
}

/** The label that a member stands under. Each label leaves its colon among the tokens of the class's body. */
function accessOf(member: SyntaxNode): string | undefined {
  const body = member.parent;
  if (body?.type !== "field_declaration_list") {
    return undefined;
  }
  const colon = body.tokens[firstAtOrAfter(body.tokens, member.start) - 1];
  const label = colon && body.children[firstAtOrAfter(body.children, colon.start) - 1];
  return label?.text ?? (body.parent?.type === "class_specifier" ? "private" : "public");
}

/** What all declarations share: their access, and a range that takes in the macros and attributes before them. */
function placed(node: SyntaxNode): Partial<Definition> {
  const range = outermost(node);
  const before = range.sibling(-1);
  const prefix = before?.type === "preproc_call" && !before.field("argument") ? before : undefined;
  const access = accessOf(range);
  const specifiers = node.childrenOf("storage_class_specifier").map((specifier) => specifier.text);
  const isStatic =
    access === undefined && specifiers.includes("static") && !/inline/i.test(prefix?.text ?? specifiers.join());
  const modifiers = access === undefined || access === "public" ? [] : [access];
  return { range, start: prefix?.start, modifiers, isPrivate: access === "private" || isStatic };
}

function ownerOf(scopes: readonly SyntaxNode[]): string | undefined {
  return scopes.map((scope) => withoutArguments(scope).text).join("::") || undefined;
}

/** The type as it is written, with the pointer marks that the grammar counts toward the name. */
function typeText(node: SyntaxNode, declarator: SyntaxNode): string | undefined {
  const type = node.field("type");
  if (!type) {
    return undefined;
  }
  const qualifiers = node.childrenOf("type_qualifier").filter(({ text }) => text === "const" || text === "volatile");
  const written = type.field("body") ? node.source.slice(type.start, type.field("body")?.start) : type.text;
  const marks = /^(?:[\s*&]|const\b)*/.exec(declarator.text)?.[0].replace(/\s+(?=[*&])/g, "") ?? "";
  return `${[...qualifiers.map(({ text }) => text), written.trim()].join(" ")}${marks}`.replace(/\s+/g, " ").trim();
}

function functionOf(node: SyntaxNode, written: SyntaxNode, declarator: Declarator, around: Surroundings): Definition {
  const { name, scopes, parameters } = declarator;
  const owner = ownerOf(scopes);
  const isConstructor = !node.field("type") && name.text === (owner?.split("::").at(-1) ?? around.parent?.name);
  const initializers = node.child("field_initializer_list");
  const hasTrailingType = parameters?.parent?.child("trailing_return_type") !== undefined;
  return {
    ...placed(node),
    type: isConstructor ? "constructor" : "function",
    name,
    owner,
    body: node.field("body") ?? node.child("try_statement"),
    signatureStart: parameters?.start,
    signature:
      initializers && parameters ? withoutComments(node.source.slice(parameters.start, written.end)) : undefined,
    declaredType: hasTrailingType ? undefined : typeText(node, written),
    isDeclaration: node.type !== "function_definition",
  };
}

function withoutComments(text: string): string {
  return text.replace(/\/\*.*?\*\/|\s\/\/.*/g, "").replace(/\(\s+/, "(");
}

/** A body under a macro: `TEST(Suite, Name)`, `TEST_CASE("title")`, `SYSCALL_DEFINE1(close, int, fd)`. */
function macroFunction(node: SyntaxNode): Definition | undefined {
  const head = node.source.slice(node.start, node.field("body")?.start ?? node.start);
  const [, macro, written = ""] = MACRO_HEAD.exec(head) ?? [];
  if (!macro || !TEST_MACRO.test(macro)) {
    return macro ? { ...placed(node), type: "function", name: macro, signature: `(${written})` } : undefined;
  }
  const title = /"(?:\\.|[^"\\])*"/.exec(written)?.[0];
  const [first = macro, second] = written.split(",").map((part) => part.trim());
  const isSuiteFirst = second !== undefined && !macro.startsWith("BOOST");
  const name = isSuiteFirst ? second : first;
  return { type: "test", name: title ? unquote(title) : name, owner: !title && isSuiteFirst ? first : undefined };
}

function functionRule(node: SyntaxNode, around: Surroundings): Definition | undefined {
  const written = node.field("declarator");
  const declarator = readDeclarator(written);
  const definition = written && declarator?.parameters && functionOf(node, written, declarator, around);
  const isNamed =
    definition &&
    (node.field("type") ||
      definition.type === "constructor" ||
      definition.owner ||
      /^operator\b/.test(declarator.name.text));
  return isNamed ? definition : (macroFunction(node) ?? (definition || undefined));
}

function typeOf(specifier: SyntaxNode, holder: SyntaxNode, fallbackName?: SyntaxNode): Definition | undefined {
  const body = specifier.field("body");
  const type = TYPE_KINDS[specifier.type];
  const declarator = readDeclarator(specifier.field("name"));
  const name = declarator?.name ?? fallbackName;
  if (!type || !body || !name) {
    return undefined;
  }
  const tail =
    holder === specifier ? TYPE_TAIL.exec(holder.source.slice(holder.end, holder.end + TYPE_TAIL_WINDOW)) : null;
  const end = tail ? holder.end + tail[0].length : undefined;
  return { ...placed(holder), type, name, body, end, scope: specifier, owner: ownerOf(declarator?.scopes ?? []) };
}

function variableType(node: SyntaxNode, written: SyntaxNode, around: Surroundings): Definition["type"] {
  const qualifiers = node.childrenOf("type_qualifier").map(({ text }) => text);
  const isConstant =
    qualifiers.includes("constexpr") ||
    (qualifiers.includes("const") && /^(?![\s*]*\*)|\*\s*const\b/.test(written.text));
  const isField = node.type === "field_declaration" && around.parent !== undefined;
  if (isField && !(isConstant && node.child("storage_class_specifier"))) {
    return "property";
  }
  return isConstant ? "constant" : "variable";
}

/** One declaration can define a type and several names. */
function declarationRule(node: SyntaxNode, around: Surroundings): Definition[] {
  const specifier = node.field("type");
  const declarators = node.fields("declarator");
  const isTypedef = node.type === "type_definition";
  const alias = isTypedef
    ? declarators.find(({ type }) => type === "type_identifier" || type === "primitive_type")
    : undefined;
  const defined = specifier && typeOf(specifier, node, alias);
  const definitions = defined ? [defined] : [];
  const definedName = typeof defined?.name === "object" ? defined.name.text : undefined;
  for (const written of declarators) {
    const declarator = readDeclarator(written);
    if (!declarator || (isTypedef && declarator.name.text === definedName)) {
      continue;
    }
    const scope = declarators.length > 1 || defined ? written : node;
    if (declarator.parameters && !isTypedef) {
      // In a body, `Lock lock(mutex);` is far more common than a prototype.
      if (!around.isInFunction && node.parent?.type !== "friend_declaration") {
        definitions.push({ ...functionOf(node, written, declarator, around), scope });
      }
      continue;
    }
    const { name } = declarator;
    const rest = node.source.slice(name.end, written === declarators.at(-1) ? node.end : written.end);
    const isPointerToFunction = rest.startsWith(")");
    definitions.push({
      ...placed(node),
      type: isTypedef ? "type" : variableType(node, written, around),
      name,
      scope,
      owner: ownerOf(declarator.scopes),
      signature: withoutComments(isPointerToFunction ? `(*${rest}` : rest)
        .replace(/;$/, "")
        .trim(),
      declaredType: typeText(node, written),
      isDeclaration: node.child("storage_class_specifier")?.text === "extern",
    });
  }
  return definitions;
}

function macroRule(node: SyntaxNode): Definition {
  return { type: "macro", end: (node.field("value") ?? node.children.at(-1))?.end, isLocal: false };
}

export const cSymbols: Record<string, SymbolRule> = {
  preproc_include: (node) => ({ type: "imports", end: node.field("path")?.end }),
  ...each("preproc_def preproc_function_def", macroRule),
  function_definition: functionRule,
  ...each("declaration field_declaration type_definition", declarationRule),
  ...each(Object.keys(TYPE_KINDS).join(" "), (node: SyntaxNode) =>
    DECLARATIONS.test(node.parent?.type ?? "") ? undefined : typeOf(node, node),
  ),
  enumerator: "enum-member",
  namespace_definition: "namespace",
  ...each(
    "alias_declaration concept_definition",
    (node: SyntaxNode): Definition => ({ ...placed(node), type: "type" }),
  ),
};
