/** PostCSS gives up at the first error, so each one is mended in a copy of the text, which keeps its offsets. */

import type { CssSyntaxError, Root } from "postcss";
import { LineIndex } from "#text/lines";
import { matchAt, skip } from "../scanning.ts";
import { blank, type ProblemSpan } from "../syntax.ts";

export type Parse = (text: string, options: { map: false }) => Root;

const MAX_REPAIRS = 50;
/** Each repair costs one more parse, so a large file gets fewer. */
const MAX_REPARSED_LENGTH = 3_000_000;
const BROKEN_PIECE = /.[^;{}\n]*/sy;

/** Puts a brace in place of the newline after the last line that is indented below the block's first. */
function closeBlock(text: string, start: number, column: number): string {
  const outdented = new RegExp(String.raw`\n[ \t]{0,${column - 1}}[^\s}]`, "g");
  const next = matchAt(outdented, text, text.indexOf("{", start))?.index ?? text.length;
  const end = text.slice(0, next).trimEnd().length;
  return `${text.slice(0, end)}}${text.slice(end + 1)}`;
}

export function parseWithRepair(source: string, parse: Parse): { root?: Root; problems: ProblemSpan[] } {
  const problems: ProblemSpan[] = [];
  const repairs = Math.min(MAX_REPAIRS, Math.ceil(MAX_REPARSED_LENGTH / source.length));
  let text = source;
  while (problems.length <= repairs + 1) {
    try {
      // Without `map: false`, a comment in the file could make PostCSS open another one.
      return { root: parse(text, { map: false }), problems };
    } catch (error) {
      const { name, reason, line = 1, column = 1, input } = error as CssSyntaxError;
      if (name !== "CssSyntaxError") {
        throw error;
      }
      const start = input?.offset ?? new LineIndex(text).startOf(line);
      const end = skip(BROKEN_PIECE, text, start);
      const givesUp = problems.length >= repairs;
      problems.push({ start, end: givesUp ? source.length : end });
      if (givesUp) {
        // The last try reads only the rules that end before the error.
        text = text.slice(0, text.lastIndexOf("\n}", start) + "\n}".length);
      } else if (reason === "Unclosed block") {
        text = closeBlock(text, start, column);
      } else {
        text = text.slice(0, start) + blank(text.slice(start, end)) + text.slice(end);
      }
    }
  }
  return { problems };
}
