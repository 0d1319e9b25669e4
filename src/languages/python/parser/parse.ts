/**
 * Reads everyday Python into the shape of the grammar's tree, several times faster than the grammar does.
 *
 * It never reports an error and never recovers from one. Broken code, Python 2, `match`, type parameters and whatever
 * the language gains next are declined, and the grammar reads that file. Nodes that no table reads are left out.
 */

import type { SyntaxNode, SyntaxTree } from "../../syntax.ts";
import { StatementParser } from "./statements.ts";
import { Declined, Tokenizer } from "./tokens.ts";

/** Well below the grammar's own limit, so that the grammar alone decides what is too deep. */
const MAX_DEPTH = 200;

export function parsePython(text: string): SyntaxTree | undefined {
  try {
    const tokens = new Tokenizer(text);
    const root = new StatementParser(tokens).module();
    return isDeeperThan(MAX_DEPTH, root) ? undefined : { root, comments: tokens.comments, problems: [] };
  } catch (error) {
    // A RangeError is nesting that has overflowed the stack.
    if (error instanceof Declined || error instanceof RangeError) {
      return undefined;
    }
    throw error;
  }
}

/** Each level takes at least one character, which spares looking into short nodes. */
function isDeeperThan(room: number, node: SyntaxNode): boolean {
  return room < 0 || (node.end - node.start > room && node.children.some((child) => isDeeperThan(room - 1, child)));
}
