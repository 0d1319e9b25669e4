/** What `use`, `mod` and the names of crates bring into a file. Modules may form cycles, so all of it is deferred. */

import type { Linker, Value } from "../linker.ts";
import { ignoreAll } from "../rules.ts";
import type { SyntaxNode } from "../syntax.ts";
import { attributesOf } from "./attributes.ts";
import { headValue, moduleAround } from "./values.ts";

const PATH_ATTRIBUTE = /^#\[path\s*=\s*"([^"]+)"/;
const NO_CRATE = /^(?:[A-Z].*|self|super|[iuf](?:\d+|size)|str|char|bool)$/;
const STANDARD_MACRO =
  /^(?:(?:debug_)?assert\w*|e?print(?:ln)?|write(?:ln)?|format|vec|panic|todo|unreachable|unimplemented|matches|cfg)$/;

/** One name that a `use` brings in, or a `*`. */
interface Leaf {
  path: SyntaxNode[];
  alias?: SyntaxNode;
  isWildcard?: boolean;
}

function segmentsOf(path: SyntaxNode | undefined): SyntaxNode[] {
  if (path?.type !== "scoped_identifier" || path.field("name")?.type === "super") {
    return path ? [path] : [];
  }
  return [...segmentsOf(path.field("path")), ...segmentsOf(path.field("name"))];
}

function leavesOf(tree: SyntaxNode | undefined, prefix: readonly SyntaxNode[]): Leaf[] {
  const pathTo = (last: SyntaxNode | undefined): SyntaxNode[] =>
    last?.type === "self" && prefix.length > 0 ? [...prefix] : [...prefix, ...segmentsOf(last)];
  switch (tree?.type) {
    case "use_list":
      return tree.children.flatMap((child) => leavesOf(child, prefix));
    case "scoped_use_list":
      return leavesOf(tree.field("list"), pathTo(tree.field("path")));
    case "use_wildcard":
      return [{ path: pathTo(tree.children[0]), isWildcard: true }];
    case "use_as_clause":
      return [{ path: pathTo(tree.field("path")), alias: tree.field("alias") }];
    default:
      return [{ path: pathTo(tree) }];
  }
}

function boundName({ path, alias, isWildcard }: Leaf): string | undefined {
  return isWildcard ? undefined : (alias ?? path.at(-1))?.text;
}

function linkLeaf(node: SyntaxNode, leaf: Leaf, linker: Linker): void {
  const [head, ...rest] = leaf.path;
  const bound = boundName(leaf);
  // An inline module already sees the names around it.
  if (!head || (leaf.isWildcard && rest.length === 0 && head.text === "super" && moduleAround(node, 1))) {
    return;
  }
  const start = (): Value => {
    if (head.text === bound) {
      return linker.import(node, head.text, { isDeferred: true });
    }
    return head.type === "identifier" ? linker.lookUp(node, head.text) : headValue(head, linker);
  };
  const name = leaf.isWildcard ? undefined : rest.pop();
  const parts = rest.map(({ text }) => text);
  const imported = linker.import(node, [head.text, ...parts].join("::"), {
    name,
    target: linker.path(start(), parts),
    isWildcard: leaf.isWildcard,
    isReexport: leaf.isWildcard && node.child("visibility_modifier") !== undefined,
    isDeferred: true,
  });
  if (bound !== undefined && bound !== "_") {
    linker.declareAt(node, bound, imported);
  }
}

export function linkUse(node: SyntaxNode, linker: Linker): void {
  ignoreAll(node, linker);
  for (const leaf of leavesOf(node.field("argument"), [])) {
    linkLeaf(node, leaf, linker);
  }
}

function sharesMacros(module: SyntaxNode): boolean {
  return attributesOf(module).some(({ text }) => text === "#[macro_use]");
}

/** `mod name;` stands for another file. */
export function linkModule(node: SyntaxNode, linker: Linker): void {
  const name = node.field("name")?.text;
  if (!name || node.field("body")) {
    return;
  }
  const parts = [name];
  for (let inline = node.closest("mod_item"); inline; inline = inline.closest("mod_item")) {
    parts.unshift(inline.field("name")?.text ?? "");
  }
  const file = attributesOf(node).flatMap(({ text }) => PATH_ATTRIBUTE.exec(text)?.[1] ?? [])[0];
  const options = { isDeferred: true, isWildcard: sharesMacros(node) };
  const module = linker.import(node, file ?? ["self", ...parts].join("::"), options);
  linker.declareAt(node.parent ?? node, name, module);
}

/**
 * Binds the names that a file uses without declaring them. One that starts a path is a crate, and a macro comes from
 * the crate's root, where `#[macro_use]` collects them.
 */
export function linkCrates(root: SyntaxNode, linker: Linker): void {
  const heads = new Map<string, SyntaxNode>();
  const macros = new Map<string, SyntaxNode>();
  let collectsMacros = false;
  const declared = new Set<string | undefined>();
  const note = (head: SyntaxNode | undefined): void => {
    if ((head?.type === "identifier" || head?.type === "crate") && !NO_CRATE.test(head.text)) {
      heads.getOrInsert(head.text, head);
    }
  };
  const visit = (node: SyntaxNode): void => {
    if (node.type === "use_declaration") {
      for (const leaf of leavesOf(node.field("argument"), [])) {
        note(leaf.path[0]);
        declared.add(boundName(leaf));
      }
    } else if (node.type !== "attribute_item") {
      if (node.type === "mod_item" || node.type === "macro_definition") {
        declared.add(node.field("name")?.text);
        collectsMacros ||= sharesMacros(node);
      } else if (node.type === "identifier" && node.source[node.end] === "!" && !STANDARD_MACRO.test(node.text)) {
        macros.getOrInsert(node.text, node);
      } else if (node.source.startsWith("::", node.end) && !/[:.]/.test(node.source.charAt(node.start - 1))) {
        note(node.source[node.end + 2] === "<" ? undefined : node);
      }
      node.children.forEach(visit);
    }
  };
  visit(root);
  for (const [name, use] of collectsMacros ? [] : macros) {
    if (!declared.has(name) && !heads.has(name)) {
      heads.getOrInsert("crate", use);
      linker.declareAt(root, name, linker.member(linker.lookUp(root, "crate"), name));
    }
  }
  for (const [name, head] of heads) {
    if (!declared.has(name)) {
      linker.declareAt(root, name, linker.import(head, name, { isDeferred: true }));
    }
  }
}
