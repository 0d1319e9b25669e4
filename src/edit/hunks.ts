/** Where edits fall, as lines of the old text and of the new. */

import type { TextEdit } from "#text/edits";
import type { LineIndex } from "#text/lines";

/** A range whose last line is before its first is empty: lines were only added, or only removed. */
export interface Hunk {
  oldFirst: number;
  oldLast: number;
  newFirst: number;
  newLast: number;
  /** Where the change starts in its first line, so that a long line can be shown from there. */
  column: number;
}

export function hunksOf(edits: readonly TextEdit[], before: LineIndex, after: LineIndex): Hunk[] {
  const hunks: Hunk[] = [];
  let shift = 0;
  for (const { start, end, text } of edits) {
    const [newStart, newEnd] = [start + shift, start + shift + text.length];
    shift += text.length - (end - start);
    const [oldFirst, newFirst] = [before.lineAt(start), after.lineAt(newStart)];
    const endsBetweenLines = isLineStart(before, end) && isLineStart(after, newEnd);
    const oldLast = Math.min(before.count, before.lineAt(end) - Number(endsBetweenLines));
    const newLast = Math.min(after.count, after.lineAt(newEnd) - Number(endsBetweenLines));
    const hunk = withoutEqualEnds(
      { oldFirst, oldLast, newFirst, newLast, column: start - before.startOf(oldFirst) },
      before,
      after,
    );
    const previous = hunks.at(-1);
    if (previous && hunk.oldFirst <= previous.oldLast + 1) {
      previous.oldLast = Math.max(previous.oldLast, hunk.oldLast);
      previous.newLast = Math.max(previous.newLast, hunk.newLast);
    } else {
      hunks.push(hunk);
    }
  }
  return hunks;
}

function isLineStart({ text }: LineIndex, offset: number): boolean {
  return offset === 0 || text[offset - 1] === "\n";
}

/** Lines that are added at the end of a line, or before its start, leave that line as it was. */
function withoutEqualEnds(hunk: Hunk, before: LineIndex, after: LineIndex): Hunk {
  const { oldFirst, oldLast, newFirst, newLast } = hunk;
  if (oldLast < oldFirst || newLast < newFirst || oldLast - oldFirst === newLast - newFirst) {
    return hunk;
  }
  if (before.textOf(oldFirst) === after.textOf(newFirst)) {
    return { ...hunk, oldFirst: oldFirst + 1, newFirst: newFirst + 1, column: 0 };
  }
  return before.textOf(oldLast) === after.textOf(newLast)
    ? { ...hunk, oldLast: oldLast - 1, newLast: newLast - 1 }
    : hunk;
}
