/** Kinds of definition that several of these languages share. */

import { SyntaxNode } from "../syntax.ts";
import type { Definition } from "../table.ts";

/**
 * The names of one statement, as in `int width, height;`. Where there are several, each covers only its own
 * declarator, so that an edit of one cannot take the others with it.
 */
export function declarators(
  parts: readonly SyntaxNode[],
  define: (declarator: SyntaxNode) => Definition,
): Definition[] {
  if (parts.length === 1) {
    return parts.map(define);
  }
  return parts.map((part) => ({ ...define(part), start: part.start, end: part.end, scope: part }));
}

/** A class without a name goes by its base, so that its members have a parent and it is listed as an implementation. */
export function anonymousClass(base: SyntaxNode | undefined, body: SyntaxNode | undefined): Definition | undefined {
  const baseName = base?.text
    .split(/[<([\s]/, 1)[0]
    ?.split(/[.\\]/)
    .at(-1);
  return body && { type: "class", name: `anonymous ${baseName ?? "class"}`, body, isLocal: true };
}

/** A statement such as `namespace Shop;` holds nothing: it places the whole file, which `describeFile` records. */
export function namespaceRule(node: SyntaxNode): Definition {
  return { type: "namespace", isLocal: !node.field("body") };
}

/** A stretch of text as a node outside the tree, for a name that the grammar gives no node of its own. */
export function nameBetween(node: SyntaxNode, start: number, end: number): SyntaxNode {
  return new SyntaxNode("name", node.source, start, end);
}

/** Puts some neighbouring children of `parent` under a new node, where a grammar lists statements without a block. */
export function groupChildren(parent: SyntaxNode, members: readonly SyntaxNode[], type: string): void {
  const [first] = members;
  if (!first) {
    return;
  }
  const position = parent.children.indexOf(first);
  const group = new SyntaxNode(type, parent.source, first.start, members.at(-1)?.end ?? first.end);
  group.parent = parent;
  parent.children = parent.children.toSpliced(position, members.length, group);
  for (const member of members) {
    group.add(member);
  }
}

/** Puts a new node between a node and its parent. The caller stores the result among the parent's children. */
export function wrap(node: SyntaxNode, type: string, role = ""): SyntaxNode {
  const wrapper = new SyntaxNode(type, node.source, node.start, node.end, node.role);
  wrapper.parent = node.parent;
  node.role = role;
  wrapper.add(node);
  return wrapper;
}

/** Marks the last expression of an arm as a `result`, which skeletons keep even when it calls nothing. */
export function keepResult(arm: SyntaxNode): undefined {
  const last = arm.children.at(-1);
  if (last && !/^(?:block|jump|result)$/.test(last.type)) {
    arm.children[arm.children.length - 1] = wrap(last, "result");
  }
  return undefined;
}

/** An empty place just inside a node, after which an implied name is visible. */
export function startOf(node: SyntaxNode): SyntaxNode {
  const place = nameBetween(node, node.start, node.start);
  place.parent = node;
  return place;
}
