/** The syntax tree that language tables read. It is the same plain tree from every parser. */

import { bisect } from "#core/bisect";
import type { Span, SyntaxProblem } from "#core/model";

const NO_NODES: SyntaxNode[] = [];

export class SyntaxNode {
  readonly type: string;
  source: string;
  start: number;
  /** Trailing comments are left out. */
  end: number;
  /** The name of the field that holds it in its parent. Empty for none, since comparing only strings is faster. */
  role: string;
  parent: SyntaxNode | undefined = undefined;
  /** Named nodes, without comments. */
  children: SyntaxNode[] = NO_NODES;
  /** Keywords and operators, whose type is their text. Brackets, commas, dots and semicolons are left out. */
  tokens: SyntaxNode[] = NO_NODES;
  /** The extractor's notes on this node. Tables leave them alone. */
  scope: unknown = undefined;
  value: unknown = undefined;

  constructor(type: string, source: string, start: number, end: number, role = "") {
    this.type = type;
    this.source = source;
    this.start = start;
    this.end = end;
    this.role = role;
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  add(child: SyntaxNode): SyntaxNode {
    child.parent = this;
    if (this.children === NO_NODES) {
      this.children = [child];
    } else {
      this.children.push(child);
    }
    return child;
  }

  addToken(token: SyntaxNode): void {
    token.parent = this;
    if (this.tokens === NO_NODES) {
      this.tokens = [token];
    } else {
      this.tokens.push(token);
    }
  }

  field(role: string): SyntaxNode | undefined {
    return withRole(this.children, role) ?? withRole(this.tokens, role);
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  /** The first child of one of these types. */
  child(...types: string[]): SyntaxNode | undefined {
    return this.children.find((child) => types.includes(child.type));
  }

  childrenOf(...types: string[]): SyntaxNode[] {
    return this.children.filter((child) => types.includes(child.type));
  }

  token(text: string): SyntaxNode | undefined {
    return this.tokens.find((token) => token.type === text);
  }

  /** The nearest ancestor of one of these types. */
  closest(...types: string[]): SyntaxNode | undefined {
    let ancestor = this.parent;
    while (ancestor && !types.includes(ancestor.type)) {
      ancestor = ancestor.parent;
    }
    return ancestor;
  }

  /** The child of its parent that is `distance` places after it, or before it when that is negative. */
  sibling(distance: number): SyntaxNode | undefined {
    const siblings = this.parent?.children ?? NO_NODES;
    let position = firstAtOrAfter(siblings, this.start);
    while (position < siblings.length && siblings[position] !== this) {
      position++;
    }
    return position < siblings.length ? siblings[position + distance] : undefined;
  }
}

function withRole(nodes: readonly SyntaxNode[], role: string): SyntaxNode | undefined {
  for (let position = 0; position < nodes.length; position++) {
    if ((nodes[position] as SyntaxNode).role === role) {
      return nodes[position];
    }
  }
  return undefined;
}

/** The position of the first of these ordered spans that starts at `offset` or later. */
export function firstAtOrAfter(spans: readonly Span[], offset: number): number {
  return bisect(spans.length, (at) => (spans[at] as Span).start < offset);
}

export type ProblemSpan = Span & Pick<SyntaxProblem, "isCertain" | "isTooDeep" | "breaksRule">;

export interface SyntaxTree {
  root: SyntaxNode;
  comments: Span[];
  problems: ProblemSpan[];
  /** The text as the parser saw it. */
  prepared?: string;
}

/** Deeper nodes are left out and reported, which keeps every recursive walk within the stack. */
export const MAX_TREE_DEPTH = 1500;

/** The work for each name of one declaration can grow with their number, so further ones are left out and reported. */
export const MAX_NAMES = 500;

/** Spaces in place of everything but newlines, which hides a text from a parser and keeps every offset. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}
