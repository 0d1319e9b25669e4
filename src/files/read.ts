/** Reads a window of a file of any size, in the memory of the window. */

import { Failure } from "#core/errors";
import { pacer, type Task } from "#core/task";
import { estimateTokens, startWithin } from "#core/tokens";
import { numberedLine, plural } from "#core/wording";
import type { Detection } from "#text/detect";
import { bomOf } from "#text/encodings";
import { EndingCounts, LineBreaks } from "#text/units";
import { checksum, versionOf } from "#text/version";
import { entryAt } from "#workspace/real-path";
import { TextStream } from "#workspace/text-stream";
import type { Place } from "#workspace/workspace";

/** Even with no cap on tokens, a reply must fit in memory. */
const MAX_WINDOW_LENGTH = 32 * 1024 * 1024;
const MAX_CHARACTERS_A_TOKEN = 5;

export interface WindowRequest {
  /** The first line, counted from the end if it is negative. */
  offset: number;
  limit: number | undefined;
  encoding: string | undefined;
  hasNumbers: boolean;
  /** The tokens that the lines may take. */
  budget: number;
}

export interface FileMeasure {
  format: Detection;
  endings: EndingCounts;
  lineCount: number;
  version: string;
}

export interface FileWindow extends FileMeasure {
  firstLine: number;
  /** As they are printed. */
  lines: string[];
  /** Whether the budget, and not `limit` or the end of the file, closed the window. */
  isCut: boolean;
  /** Whether the one line shown is itself cut short. */
  isLineCut: boolean;
}

export interface BinaryFile {
  binarySize: number;
}

/** A byte position at which a line starts. */
interface Checkpoint {
  line: number;
  position: number;
}

async function scan(stream: TextStream, task: Task): Promise<FileMeasure & { checkpoints: Checkpoint[] }> {
  const { format } = stream;
  const pause = pacer(task);
  const bom = bomOf(format);
  const endings = new EndingCounts();
  const checkpoints = [{ line: 1, position: bom.length }];
  let [sum, position, breakCount, endsInBreak] = [checksum(bom), bom.length, 0, true];
  for (const chunk of stream.byteChunks()) {
    const breaks = new LineBreaks(chunk, format.encoding);
    while (breaks.next()) {
      endings.add(breaks.ending);
      breakCount++;
    }
    if (breaks.end > 0) {
      checkpoints.push({ line: breakCount + 1, position: position + breaks.end });
    }
    sum = checksum(chunk, sum);
    endsInBreak = chunk.length - breaks.end < format.encoding.unitSize;
    position += chunk.length;
    await pause();
  }
  return { format, endings, lineCount: breakCount + Number(!endsInBreak), version: versionOf(sum), checkpoints };
}

function binary(place: Place): BinaryFile {
  return { binarySize: entryAt(place.path)?.size ?? 0 };
}

export async function measureFile(place: Place, task: Task): Promise<FileMeasure | BinaryFile> {
  using stream = TextStream.open(place.path);
  return stream ? await scan(stream, task) : binary(place);
}

export async function readWindow(place: Place, request: WindowRequest, task: Task): Promise<FileWindow | BinaryFile> {
  using stream = TextStream.open(place.path, request.encoding);
  if (!stream) {
    return binary(place);
  }
  const { checkpoints, ...measure } = await scan(stream, task);
  const { lineCount } = measure;
  const firstLine = Math.max(1, request.offset < 0 ? lineCount + 1 + request.offset : request.offset);
  if (firstLine > Math.max(1, lineCount)) {
    const cause = `offset ${firstLine} is past the end: ${place.display} has ${plural(lineCount, "line")}.`;
    throw new Failure("bad-argument", cause, "Pass a smaller offset, or a negative one to read the end.");
  }
  const lastLine = Math.min(lineCount, firstLine - 1 + (request.limit ?? lineCount));
  const start = checkpoints.findLast(({ line }) => line <= firstLine) as Checkpoint;
  const window: FileWindow = { ...measure, firstLine, lines: [], isCut: false, isLineCut: false };
  let tokens = request.budget;
  let length = Math.min(MAX_WINDOW_LENGTH, tokens * MAX_CHARACTERS_A_TOKEN);
  let line = start.line;
  for (const text of linesOf(stream.chunks(start.position), length)) {
    if (line > lastLine) {
      break;
    }
    if (line >= firstLine) {
      const printed = request.hasNumbers ? numberedLine(line, text) : text;
      tokens -= Number.isFinite(tokens) ? estimateTokens(`${printed}\n`) : 0;
      length -= printed.length + 1;
      if (tokens < 0 || length < 0) {
        const isLineCut = window.lines.length === 0;
        return {
          ...window,
          lines: isLineCut ? [cutTo(printed, request.budget)] : window.lines,
          isCut: true,
          isLineCut,
        };
      }
      window.lines.push(printed);
    }
    line++;
  }
  return window;
}

/** Of a line that spans chunks, little more than `maxLength` is kept. */
function* linesOf(chunks: Iterable<string>, maxLength: number): Generator<string> {
  let open = "";
  for (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      yield open + chunk.slice(start, end);
      open = "";
      start = end + 1;
    }
    open += open.length > maxLength ? "" : chunk.slice(start);
  }
  if (open !== "") {
    yield open;
  }
}

function cutTo(line: string, budget: number): string {
  const length = Math.max(0, Math.min(MAX_WINDOW_LENGTH, budget * MAX_CHARACTERS_A_TOKEN));
  return startWithin(line.slice(0, length), budget);
}
