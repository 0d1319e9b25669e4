/** What `use`, `mod` and the names of crates bring into a file. Modules may form cycles, so all of it is deferred. */

import type { Linker, Value } from "../linker.ts";
import { ignoreAll } from "../rules.ts";
import type { SyntaxNode } from "../syntax.ts";
import { headValue, moduleAround } from "./values.ts";

const PATH_ATTRIBUTE = /^#\[path\s*=\s*"([^"]+)"/;
const NO_CRATE = /^(?:[A-Z].*|self|super|[iuf](?:\d+|size)|str|char|bool)$/;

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
  let file: string | undefined;
  for (let before = node.sibling(-1); before?.type === "attribute_item"; before = before.sibling(-1)) {
    file ??= PATH_ATTRIBUTE.exec(before.text)?.[1];
  }
  const module = linker.import(node, file ?? ["self", ...parts].join("::"), { isDeferred: true });
  linker.declareAt(node.parent ?? node, name, module);
}

/** A path that starts with a name which the file does not declare starts with a crate. */
export function linkCrates(root: SyntaxNode, linker: Linker): void {
  const heads = new Map<string, SyntaxNode>();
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
      if (node.type === "mod_item") {
        declared.add(node.field("name")?.text);
      } else if (node.source.startsWith("::", node.end) && !/[:.]/.test(node.source.charAt(node.start - 1))) {
        note(node.source[node.end + 2] === "<" ? undefined : node);
      }
      node.children.forEach(visit);
    }
  };
  visit(root);
  for (const [name, head] of heads) {
    if (!declared.has(name)) {
      linker.declareAt(root, name, linker.import(head, name, { isDeferred: true }));
    }
  }
}
