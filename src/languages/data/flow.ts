/** Reads the bracketed lists and mappings that YAML and TOML share. */

import { endOfLine, matchAt } from "../scanning.ts";
import type { Keys } from "./keys.ts";

export interface FlowSyntax {
  /** Opens the key that stands at `at`, and gives the offset after its separator. */
  openKey(keys: Keys, at: number): number | undefined;
  /** A sticky pattern for a string or another plain value. */
  scalar: RegExp;
  /** Whether the line at this offset shows that a bracket above it was left open. */
  endsBefore?(lineStart: number): boolean;
}

interface Bracket {
  isList: boolean;
  /** How many entries were open at the bracket. */
  depth: number;
}

/** Reads from the bracket at `start` to its closer, and gives the offset where it stopped. */
export function readFlow(keys: Keys, start: number, syntax: FlowSyntax): number {
  const { text } = keys;
  const outerDepth = keys.depth;
  const brackets: Bracket[] = [];
  let at = start;
  do {
    const character = text.charAt(at);
    const bracket = brackets.at(-1);
    if (character <= " ") {
      at++;
    } else if (character === "#") {
      keys.comments.push({ start: at, end: endOfLine(text, at) });
      at = endOfLine(text, at);
    } else if (bracket && ",]}".includes(character)) {
      keys.closeTo(bracket.depth);
      keys.extend(++at);
      if (character !== ",") {
        brackets.pop();
      }
    } else {
      const startsEntry = bracket?.depth === keys.depth;
      if (startsEntry && bracket.isList) {
        keys.openItem(at);
      }
      at = (startsEntry ? syntax.openKey(keys, at) : undefined) ?? readPiece(keys, at, brackets, syntax);
    }
  } while (brackets.length > 0 && at < text.length && !(text[at] === "\n" && syntax.endsBefore?.(at + 1)));
  keys.closeTo(outerDepth);
  return at;
}

function readPiece(keys: Keys, at: number, brackets: Bracket[], syntax: FlowSyntax): number {
  const character = keys.text.charAt(at);
  if (character === "[" || character === "{") {
    keys.value(at, at + 1);
    brackets.push({ isList: character === "[", depth: keys.depth });
    return at + 1;
  }
  const end = at + (matchAt(syntax.scalar, keys.text, at)?.[0].length || 1);
  keys.scalar(at, end);
  return end;
}
