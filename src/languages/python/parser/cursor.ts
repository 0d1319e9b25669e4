/** Steps through tokens, and makes nodes that span them. */

import { SyntaxNode } from "../../syntax.ts";
import { Declined, type Tokenizer } from "./tokens.ts";

export class Cursor {
  /** The kind of the next token. */
  protected kind: string;
  protected position = 0;
  protected readonly tokens: Tokenizer;
  protected readonly source: string;
  /** Where the last token that has text ended. */
  private end = 0;

  constructor(tokens: Tokenizer) {
    this.tokens = tokens;
    this.source = tokens.text;
    tokens.nextLine();
    this.kind = tokens.kinds[0] as string;
  }

  /** Only good inside a line. */
  protected get following(): string | undefined {
    return this.tokens.kinds[this.position + 1];
  }

  protected advance(): void {
    const { tokens } = this;
    const end = tokens.ends[this.position] as number;
    if (end !== tokens.starts[this.position]) {
      this.end = end;
    }
    if (++this.position === tokens.count) {
      tokens.nextLine();
      this.position = 0;
    }
    this.kind = tokens.kinds[this.position] as string;
  }

  protected accept(kind: string): boolean {
    if (this.kind !== kind) {
      return false;
    }
    this.advance();
    return true;
  }

  protected expect(kind: string): void {
    if (!this.accept(kind)) {
      throw new Declined();
    }
  }

  /** Starts a node at the next token. */
  protected open(type: string): SyntaxNode {
    const start = this.tokens.starts[this.position] as number;
    return new SyntaxNode(type, this.source, start, start);
  }

  /** Starts a node at the next token, and steps over that token. */
  protected begin(type: string): SyntaxNode {
    const node = this.open(type);
    this.advance();
    return node;
  }

  /** Starts a node whose first child has been read already. */
  protected wrap(type: string, first: SyntaxNode, role?: string): SyntaxNode {
    const node = new SyntaxNode(type, this.source, first.start, first.end);
    this.put(node, first, role);
    return node;
  }

  /** Starts a node where another one was begun, once further tokens have shown what it really is. */
  protected inPlaceOf({ start }: SyntaxNode, type: string): SyntaxNode {
    return new SyntaxNode(type, this.source, start, start);
  }

  protected put(parent: SyntaxNode, child: SyntaxNode, role = ""): void {
    child.role = role;
    parent.add(child);
  }

  protected close(node: SyntaxNode): SyntaxNode {
    node.end = this.end;
    return node;
  }

  /** Adds the last child, and ends the node with it. */
  protected closeWith(node: SyntaxNode, last: SyntaxNode, role?: string): SyntaxNode {
    this.put(node, last, role);
    return this.close(node);
  }

  protected closeAt(node: SyntaxNode, closer: string): SyntaxNode {
    this.expect(closer);
    return this.close(node);
  }

  protected leaf(type: string): SyntaxNode {
    return this.close(this.begin(type));
  }

  protected name(): SyntaxNode {
    return this.closeAt(this.open("identifier"), "name");
  }

  /** Steps over the separator after an item, and tells whether another item comes before `closer`. */
  protected continuesBefore(closer: string, separator = ","): boolean {
    return this.accept(separator) && this.kind !== closer;
  }
}
