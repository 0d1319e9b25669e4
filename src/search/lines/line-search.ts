/** Finds the lines that match a pattern in a text that may arrive in pieces. */

import { MAX_PATTERN_LENGTH, type Pattern } from "#text/pattern/pattern";

const WINDOW_LENGTH = 240;
const WINDOW_LEAD = 80;
/** How much of a match that spans lines is quoted. */
const MAX_SPANNED_LINES = 20;

export interface LineOptions {
  /** How many matches to pass over before listing any. */
  skip: number;
  maxListed: number;
  /** How many of the listed matches come with their text. */
  maxQuoted: number;
  /** Lines to quote on either side. */
  context: number;
}

export interface LineHits {
  /** Every matching line, listed or not. */
  count: number;
  lines: number[];
  /** The quoted lines, by number. */
  texts: Map<number, string>;
  /** The last line of each match that spans lines, by its first. */
  ends?: Map<number, number>;
}

/** A line as replies quote it: whole, or a window at `column` if it is long. */
export function lineWindow(line: string, column: number): string {
  const start = Math.max(0, Math.min(column - WINDOW_LEAD, line.length - WINDOW_LENGTH));
  const end = start + WINDOW_LENGTH;
  const window = `${start > 0 ? "..." : ""}${line.slice(start, end)}${end < line.length ? "..." : ""}`;
  // A copy, because a slice would keep the whole piece of the file alive.
  return Buffer.from(window).toString();
}

export function matchWindow(line: string, pattern: Pattern): string {
  return lineWindow(line, line.length > WINDOW_LENGTH ? (pattern.find(line)?.start ?? 0) : 0);
}

function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

function countBreaks(text: string, start: number, end: number): number {
  let count = 0;
  for (let at = text.indexOf("\n", start); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) {
    count++;
  }
  return count;
}

export class LineSearch {
  readonly hits: LineHits = { count: 0, lines: [], texts: new Map() };
  /** A line came in several pieces, so a regular expression never saw it whole. */
  hasCutLine = false;
  private readonly pattern: Pattern;
  private readonly options: LineOptions;
  private piece = "";
  /** The number of the line that holds the offset `counted` of the piece. Lines are counted only on demand. */
  private line = 1;
  private counted = 0;
  private lastMatchLine = 0;
  /** The last lines before the piece, nearest first. */
  private earlier: string[] = [];
  private quotesUntil = 0;

  constructor(pattern: Pattern, options: LineOptions) {
    this.pattern = pattern;
    this.options = options;
  }

  /** More matches were found than are listed, and all context is quoted. */
  get hasEnough(): boolean {
    const { skip, maxListed } = this.options;
    return this.hits.count > skip + maxListed && this.lastMatchLine > this.quotesUntil;
  }

  /** A piece ends in a line break, unless it is the last or lies inside an overlong line. */
  feed(piece: string): void {
    this.advanceTo(piece);
    const text = this.piece;
    this.quoteFrom(0, this.line);
    for (let from = 0; from < text.length; ) {
      const { pattern } = this;
      const match = pattern.spansLines ? pattern.find(text, from) : undefined;
      const at = pattern.spansLines ? (match?.start ?? -1) : pattern.nextCandidate(text, from);
      const start = at === from ? from : lineStart(text, Math.max(0, at));
      if (at < 0 || start === text.length) {
        break;
      }
      const end = lineEnd(text, at);
      if (match || pattern.test(text.slice(start, end))) {
        this.record(start, end, match ? countBreaks(text, start, match.end - 1) : 0);
      }
      from = end + 1;
    }
  }

  private advanceTo(next: string): void {
    const { piece } = this;
    this.lineAt(piece.length);
    if (this.hits.lines.length < this.options.maxQuoted) {
      this.earlier = this.linesBefore(lineStart(piece, piece.length));
    }
    // The overlap is as long as the longest plain text, so that none is missed at the cut.
    const overlap = piece.slice(Math.max(lineStart(piece, piece.length), piece.length - MAX_PATTERN_LENGTH));
    this.hasCutLine ||= overlap !== "";
    this.piece = overlap + next;
    this.counted = 0;
  }

  private lineAt(offset: number): number {
    this.line += countBreaks(this.piece, this.counted, offset);
    this.counted = offset;
    return this.line;
  }

  private record(start: number, end: number, furtherLines: number): void {
    const { hits, options } = this;
    const line = this.lineAt(start);
    if (line === this.lastMatchLine) {
      return;
    }
    this.lastMatchLine = line;
    if (++hits.count <= options.skip || hits.lines.length >= options.maxListed) {
      return;
    }
    if (hits.lines.push(line) > options.maxQuoted) {
      return;
    }
    for (const [distance, text] of this.linesBefore(start).entries()) {
      hits.texts.getOrInsert(line - distance - 1, text);
    }
    hits.texts.set(line, matchWindow(this.piece.slice(start, end), this.pattern));
    const endLine = line + Math.min(furtherLines, MAX_SPANNED_LINES);
    if (endLine > line) {
      hits.ends = (hits.ends ?? new Map()).set(line, endLine);
    }
    this.quotesUntil = Math.max(this.quotesUntil, endLine + options.context);
    this.quoteFrom(end + 1, line + 1);
  }

  /** The context above the line that starts at `offset`, nearest first. */
  private linesBefore(offset: number): string[] {
    const lines: string[] = [];
    for (let end = offset - 1; end >= 0 && lines.length < this.options.context; ) {
      const start = lineStart(this.piece, end);
      lines.push(lineWindow(this.piece.slice(start, end), 0));
      end = start - 1;
    }
    return [...lines, ...this.earlier].slice(0, this.options.context);
  }

  /** Quotes the context that is still due, from the line that starts at `offset`. */
  private quoteFrom(offset: number, firstLine: number): void {
    for (let start = offset, line = firstLine; line <= this.quotesUntil && start < this.piece.length; line++) {
      const end = lineEnd(this.piece, start);
      this.hits.texts.getOrInsert(line, lineWindow(this.piece.slice(start, end), 0));
      start = end + 1;
    }
  }
}
