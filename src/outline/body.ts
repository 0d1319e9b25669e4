/** The lines that show a symbol's body under its header. */

import { DROPPED, type FileFacts, type SkeletonLine } from "#core/model";
import { clip, numberedLine } from "#core/wording";
import type { LineIndex } from "#text/lines";

/** How many levels the skeleton of an ordinary function shows. */
export const SHALLOW_DEPTH = 2;
const MAX_LINE_LENGTH = 400;
const ONLY_CLOSERS = /^[\s\]},]*$/;

/** A symbol's skeleton down to a depth, in which whatever lies deeper is one more dropped run. */
export function skeletonOf(facts: FileFacts, index: number, maxDepth = Number.POSITIVE_INFINITY): SkeletonLine[] {
  const kept: SkeletonLine[] = [];
  for (const line of withoutRepetition(facts, index)) {
    const last = kept.at(-1);
    if (line.depth < maxDepth) {
      kept.push(line);
    } else if (last?.depth === maxDepth) {
      last.endLine = line.endLine;
    } else {
      kept.push({ ...line, depth: maxDepth, text: DROPPED });
    }
  }
  return kept.every((line) => line.text === DROPPED) ? [] : kept;
}

/** In data and markup, the line that names a symbol often says no more than its header. */
function withoutRepetition(facts: FileFacts, index: number): readonly SkeletonLine[] {
  const lines = facts.detail?.skeletons.get(index) ?? [];
  const symbol = facts.symbols[index];
  if (facts.kind !== "data" && facts.kind !== "markup") {
    return lines;
  }
  const repeatsHeader = ({ text, startLine }: SkeletonLine): boolean => {
    if (!symbol || startLine !== symbol.nameLine) {
      return false;
    }
    const isWhole =
      symbol.startLine === symbol.endLine && symbol.signature !== undefined && !symbol.signature.endsWith(DROPPED);
    return (
      isWhole ||
      /^\W*$/.test(text.replace(symbol.name, "")) ||
      (facts.kind === "data" && text.trimStart().startsWith("["))
    );
  };
  return lines.filter((line) => !repeatsHeader(line) && !ONLY_CLOSERS.test(line.text));
}

export function skeletonText(line: SkeletonLine): string {
  return " ".repeat(line.depth) + clip(line.text, MAX_LINE_LENGTH);
}

/** The file's own numbered lines in place of a skeleton's, with its dropped runs filled in if asked. */
export function excerptOf(skeleton: readonly SkeletonLine[], lines: LineIndex, fillsGaps: boolean): SkeletonLine[] {
  const excerpt: SkeletonLine[] = [];
  let next = 0;
  for (const { text, startLine, endLine } of skeleton) {
    if (text === DROPPED && !fillsGaps) {
      excerpt.push({ depth: 0, text, startLine, endLine });
      continue;
    }
    for (let line = fillsGaps && next > 0 ? next : Math.max(next, startLine); line <= endLine; line++) {
      excerpt.push({ depth: 0, text: numberedLine(line, lines.textOf(line)), startLine: line, endLine: line });
    }
    next = Math.max(next, endLine + 1);
  }
  return excerpt;
}
