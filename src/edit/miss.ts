/** Explains why `old_string` was not found, with the lines that come closest. They are shown, and never edited. */

import { Failure } from "#core/errors";
import { clip, numberedLine } from "#core/wording";
import { LineIndex } from "#text/lines";

const MAX_CLOSEST_LINES = 12;
const END_LINES = 3;
const MAX_LINE_LENGTH = 200;
const WORDS = /[\p{L}\p{N}_]+/gu;
/** A word that is not wanted counts against a line, so that long lines do not win by holding everything. */
const FOREIGN_WORD_SHARE = 0.2;
const NUMBERED = /^\s*\d+ \|(?: |$)/;

export function missFailure(text: string, oldString: string, display: string): Failure {
  const lines = new LineIndex(text);
  const wanted = oldString.trim().split("\n");
  const show = (first: number, last: number): string[] =>
    Array.from({ length: last - first + 1 }, (_, index) =>
      numberedLine(first + index, clip(lines.textOf(first + index), MAX_LINE_LENGTH)),
    );
  const report = [`old_string was not found in ${display}${text === "" ? ", which is empty" : ""}.`];
  const closest = closestLine(lines, wanted);
  let shownUntil = 0;
  if (closest !== undefined) {
    // In a long block, the lines worth seeing are those from the first difference on.
    const differing = wanted.findIndex((line, index) => line.trim() !== lines.textOf(closest + index).trim());
    const skipped = Math.max(0, Math.min(differing - 1, wanted.length - MAX_CLOSEST_LINES));
    shownUntil = Math.min(lines.count, closest + skipped + Math.min(wanted.length, MAX_CLOSEST_LINES) - 1);
    report.push("The closest lines:", ...show(Math.min(closest + skipped, shownUntil), shownUntil));
  }
  if (shownUntil < lines.count) {
    report.push("The file's end:", ...show(Math.max(shownUntil + 1, lines.count - END_LINES + 1), lines.count));
  }
  const advice = wanted.every((line) => NUMBERED.test(line))
    ? 'Leave out the "12 | " before each line; it is not in the file.'
    : "Copy the text from the file as it is now, or use replace_lines.";
  return new Failure("not-found", report.join("\n"), advice);
}

/** The first line of the stretch that shares the most words with the wanted lines. */
function closestLine(lines: LineIndex, wanted: readonly string[]): number | undefined {
  const words = new Set(wanted.join(" ").toLowerCase().match(WORDS));
  const wholeLines = new Set(wanted.map((line) => line.trim()));
  const scoreOf = (line: string): number => {
    let score = line !== "" && wholeLines.has(line) ? line.length : 0;
    for (const word of new Set(line.toLowerCase().match(WORDS))) {
      score += word.length * (words.has(word) ? 1 : -FOREIGN_WORD_SHARE);
    }
    return Math.max(0, Math.round(score));
  };
  const scores: number[] = [];
  let best = { score: 0, line: undefined as number | undefined };
  let window = 0;
  for (let line = 1; line <= lines.count; line++) {
    scores.push(scoreOf(lines.textOf(line).trim()));
    window += (scores[line - 1] ?? 0) - (scores[line - 1 - wanted.length] ?? 0);
    const first = Math.max(1, line - wanted.length + 1);
    const startsBetter = window === best.score && scores[(best.line ?? 0) - 1] === 0;
    if (window > best.score || startsBetter) {
      best = { score: window, line: first };
    }
  }
  return best.line;
}
