/** Types from `@var`, `@param` and `@return`, which say more than PHP's own `array` and are all that old code has. */

import type { Linker, Value } from "../linker.ts";
import type { SyntaxNode } from "../syntax.ts";

const MAX_COMMENT_LENGTH = 4000;
const TAG =
  /@(var|param|return)[ \t]+([^\s$<]{1,200}(?:<[^>\n]{0,200}>)?\S{0,50}|\$this)(?:[ \t]+&?(?:\.\.\.)?(\$\w+))?/g;
const COLLECTION = /^(?:(?:array|list|iterable)<(?:\w+, *)?([\w\\]+)>|([\w\\]+)\[\])$/;
const CLASS_NAME = /^\\?[A-Z][\w\\]*$/;

/** The types in the comment just before a node, by `var`, `return` or a parameter's name. */
export function documentedTypes(node: SyntaxNode): Map<string, string> {
  const before = node.source.slice(Math.max(0, node.start - MAX_COMMENT_LENGTH), node.start).trimEnd();
  const start = before.endsWith("*/") ? before.lastIndexOf("/*") : -1;
  const tags = start < 0 ? [] : [...before.slice(start).matchAll(TAG)];
  return new Map(tags.map(([, tag = "", type = "", name = ""]) => [tag === "param" ? name : tag, type]));
}

export function documentedValue(type: string | undefined, place: SyntaxNode, linker: Linker): Value | undefined {
  const alternatives = (type ?? "").replace(/^\?/, "").split("|");
  const values = alternatives.flatMap((alternative) => alternativeValue(alternative, place, linker) ?? []);
  return values.length > 0 ? linker.either(values) : undefined;
}

function alternativeValue(type: string, place: SyntaxNode, linker: Linker): Value | undefined {
  if (/^(?:\$this|static|self)$/.test(type)) {
    return linker.self(place);
  }
  const [, listed, element = listed] = COLLECTION.exec(type) ?? [];
  if (element) {
    const value = alternativeValue(element, place, linker);
    return value && linker.collection(value);
  }
  if (!CLASS_NAME.test(type)) {
    return undefined;
  }
  const [first = "", ...rest] = type.split("\\");
  return linker.instance(linker.path(first === "" ? linker.root : linker.lookUp(place, first), rest));
}
