/** Plans edits of whole lines. A file that lacks its final newline goes on lacking it. */

import { Failure } from "#core/errors";
import { formatRange, plural } from "#core/wording";
import { normalizeLineEndings } from "#text/decode";
import type { TextEdit } from "#text/edits";
import type { LineIndex } from "#text/lines";
import type { Planned } from "./requests.ts";

/** Content is whole lines, whether or not it ends in a newline. */
function withoutLastNewline(content: string): string {
  return normalizeLineEndings(content).replace(/\n$/, "");
}

function outOfRange(what: string, lines: LineIndex, display: string, advice: string): Failure {
  return new Failure("bad-argument", `${what} is out of range: ${display} has ${plural(lines.count, "line")}.`, advice);
}

export function removeLines(lines: LineIndex, first: number, last: number): TextEdit {
  const takesNewlineBefore = last === lines.count && first > 1 && !lines.text.endsWith("\n");
  return { start: lines.startOf(first) - Number(takesNewlineBefore), end: lines.startOf(last + 1), text: "" };
}

export function planLines(lines: LineIndex, first: number, last: number, content: string, display: string): Planned {
  if (last < first) {
    throw new Failure("bad-argument", "end_line is before start_line.", "To add lines, use insert_at_line.");
  }
  const range = `${first === last ? "line" : "lines"} ${formatRange(first, last)}`;
  if (last > lines.count) {
    throw outOfRange(`Line ${last}`, lines, display, "Read the file again for its line numbers.");
  }
  if (content === "") {
    return { edits: [removeLines(lines, first, last)], summary: `removed ${range}` };
  }
  const edit = { start: lines.startOf(first), end: lines.endOf(last), text: withoutLastNewline(content) };
  return { edits: [edit], summary: `replaced ${range}` };
}

export function planInsert(lines: LineIndex, line: number, content: string, display: string): Planned {
  if (line > lines.count + 1) {
    throw outOfRange(`Line ${line}`, lines, display, `Pass ${lines.count + 1} to append.`);
  }
  const added = withoutLastNewline(content);
  const followsOpenLine = line > lines.count && lines.text !== "" && !lines.text.endsWith("\n");
  const start = lines.startOf(line);
  // An empty last line exists only by its newline.
  const text = followsOpenLine ? `\n${added}${added === "" ? "\n" : ""}` : `${added}\n`;
  return { edits: [{ start, end: start, text }], summary: `inserted ${plural(added.split("\n").length, "line")}` };
}
