/** The reply of every editing tool: what happened to each file, its new version, and the changed lines. */

import { clip, formatRange, numberedLine, plural } from "#core/wording";
import { describeFormat } from "#text/encodings";
import { LineIndex } from "#text/lines";
import { versionOf } from "#text/version";
import type { EditedFile, EditOutcome } from "./apply.ts";
import { type Hunk, hunksOf } from "./hunks.ts";

/** The caller has just written these lines, so a real edit shows few. A dry run exists to be read. */
const SHOWN_LINES = 20;
const SHOWN_LINES_IN_DRY_RUN = 200;
const FEWEST_LINES_A_FILE = 3;
const MAX_LINE_LENGTH = 200;
const LEAD_IN = 60;
const LISTED_SUMMARIES = 4;

export function changeSuffix(changeId: number | undefined): string {
  return changeId === undefined ? "" : ` change_id=${changeId}`;
}

export function renderEdits({ files, isDryRun, changeId }: EditOutcome): string {
  const allLines = isDryRun ? SHOWN_LINES_IN_DRY_RUN : SHOWN_LINES;
  const linesEach = Math.max(FEWEST_LINES_A_FILE, Math.floor(allLines / files.length));
  const block = (file: EditedFile, suffix: string): string[] => [
    `${headline(file, isDryRun)}${suffix}`,
    ...changedLines(file, isDryRun, linesEach),
  ];
  const [only] = files;
  if (only && files.length === 1) {
    return block(only, changeSuffix(changeId)).join("\n");
  }
  const count = plural(files.filter(({ isChanged }) => isChanged).length, "file");
  const total = isDryRun ? `Dry run: ${count} would change.` : `Changed ${count}.${changeSuffix(changeId)}`;
  return [total, ...files.flatMap((file) => block(file, ""))].join("\n");
}

/** A dry run gives the version that the file still has, which is what `if_version` of the real edit needs. */
function headline({ target, oldBytes, after, summaries, isChanged }: EditedFile, isDryRun: boolean): string {
  const current = isDryRun ? oldBytes : after.bytes;
  const version = current ? ` version=${versionOf(current)}` : "";
  if (!isChanged) {
    return `No change: ${target.display} already holds this text.${version}`;
  }
  const listed = summaries.length > LISTED_SUMMARIES ? plural(summaries.length, "edit") : summaries.join("; ");
  const size = plural(new LineIndex(after.text).count, "line");
  const isPlain = after.format.encoding.name === "utf-8" && !after.format.hasBom;
  const details = [...(oldBytes ? [listed] : []), size, ...(isPlain ? [] : [describeFormat(after.format)])];
  const verb = isDryRun ? `Dry run: would ${oldBytes ? "edit" : "create"}` : oldBytes ? "Edited" : "Created";
  return `${verb} ${target.display} (${details.join("; ")}).${version}`;
}

function changedLines({ before, after, edits, oldBytes }: EditedFile, isDryRun: boolean, limit: number): string[] {
  if (!oldBytes && !isDryRun) {
    return [];
  }
  const [oldLines, newLines] = [new LineIndex(before), new LineIndex(after.text)];
  const hunks = hunksOf(edits, oldLines, newLines);
  const shown: string[] = [];
  for (const hunk of hunks) {
    for (const line of hunkLines(hunk, isDryRun ? oldLines : undefined, newLines)) {
      if (shown.length === limit) {
        const last = Math.max(hunks.at(-1)?.newLast ?? 0, hunks.at(-1)?.newFirst ?? 0);
        return [...shown, `... (more changes, up to line ${last})`];
      }
      shown.push(line);
    }
  }
  return shown;
}

function* hunkLines(hunk: Hunk, oldLines: LineIndex | undefined, newLines: LineIndex): Generator<string> {
  const { oldFirst, oldLast, newFirst, newLast, column } = hunk;
  for (let line = oldFirst; oldLines && line <= oldLast; line++) {
    yield `- ${numberedLine(line, excerpt(oldLines.textOf(line), line === oldFirst ? column : 0))}`;
  }
  if (!oldLines && newLast < newFirst && oldFirst <= oldLast) {
    yield `(removed old ${oldFirst === oldLast ? "line" : "lines"} ${formatRange(oldFirst, oldLast)})`;
  }
  for (let line = newFirst; line <= newLast; line++) {
    const text = numberedLine(line, excerpt(newLines.textOf(line), line === newFirst ? column : 0));
    yield oldLines ? `+ ${text}` : text;
  }
}

function excerpt(line: string, column: number): string {
  const isLate = line.length > MAX_LINE_LENGTH && column > LEAD_IN;
  return clip(isLate ? `...${line.slice(column - LEAD_IN).toWellFormed()}` : line, MAX_LINE_LENGTH);
}
