/** Tells whether a change cannot alter what a program does. In doubt, it can. */

import type { FileDetail, Span } from "#core/model";
import { firstAtOrAfter } from "#languages/syntax";
import { isPiece, type Piece, partsOf, type Region } from "./regions.ts";

/** Compilers, linters and test runners read some comments. Those have marks that prose seldom has. */
const DIRECTIVE = /[@#:=!<>+$\\]|-\*-|lint|noqa|nosec|pragma|ignore|disable|\bexport\b|fall\w*through/i;
const COMMENT_OPENING = /^\s*[#/*;-]+/;

function overlapping(spans: readonly Span[], piece: Piece): Span[] {
  const found: Span[] = [];
  for (let index = Math.max(0, firstAtOrAfter(spans, piece.start) - 1); index < spans.length; index++) {
    const span = spans[index] as Span;
    if (span.start > piece.end) {
      break;
    }
    if (span.end > piece.start) {
      found.push(span);
    }
  }
  return found;
}

/** The piece without prose comments and trailing white space; nothing if that is all it is. */
function meaningOf(piece: Piece, text: string, detail: FileDetail): string | undefined {
  if (overlapping(detail.multilineStrings, piece).length > 0) {
    return piece.text;
  }
  let code = "";
  let from = piece.start;
  for (const comment of overlapping(detail.comments, piece)) {
    const [start, end] = [Math.max(from, comment.start), Math.min(piece.end, comment.end)];
    if (!DIRECTIVE.test(text.slice(start, end).replace(COMMENT_OPENING, ""))) {
      code += `${text.slice(from, start)} `;
      from = end;
    }
  }
  code += text.slice(from, piece.end);
  // White space after a backslash keeps it from continuing the line.
  return (code.trimEnd().endsWith("\\") ? code : code.trimEnd()) || undefined;
}

function codeOf(region: Region): string | undefined {
  const { facts, text } = region.version;
  if (facts?.kind !== "code" || !facts.detail || facts.problems.length > 0) {
    return undefined;
  }
  const { detail } = facts;
  const lines: string[] = [];
  for (const piece of partsOf(region).filter(isPiece)) {
    const meaning = meaningOf(piece, text, detail);
    if (meaning !== undefined || lines.at(-1)?.endsWith("\\")) {
      lines.push(meaning ?? "");
    }
  }
  return lines.join("\n");
}

/** Indentation and line breaks always count, since some languages give them meaning. */
export function isCosmetic(old: Region, fresh: Region): boolean {
  const code = codeOf(old);
  return code !== undefined && code === codeOf(fresh);
}
