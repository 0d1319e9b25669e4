/** Divides a text among its symbols, so that every character has exactly one owner and no change can go unseen. */

import { type CodeSymbol, type Span, TOP_LEVEL } from "#core/model";
import { childrenByParent } from "#core/symbols";
import { LineIndex } from "#text/lines";
import { type Site, symbolsOf, type Version } from "./model.ts";

/** Regions nest no deeper, which bounds every recursion over them. What lies deeper is its ancestor's own text. */
const MAX_DEPTH = 100;
const SPACING = /^[\s,]*$/;

/** A symbol with its comment, and with the rest of its first and last line where it has them to itself. */
export interface Region extends Span, Site {
  /** Absent for the whole file. */
  symbol: CodeSymbol | undefined;
  parent: Region | undefined;
  children: Region[];
  lines: LineIndex;
  /** The same symbol on the other side of the diff. */
  twin?: Region;
}

/** As much of one line as a region owns. */
export interface Piece extends Span {
  line: number;
  text: string;
}

export function regionsOf(version: Version): Region {
  const symbols = symbolsOf(version);
  const childrenOf = childrenByParent(symbols);
  const lines = new LineIndex(version.text);
  const divide = (parent: Region, depth: number): Region => {
    const indexes = depth < MAX_DEPTH ? (childrenOf.get(parent.index) ?? []) : [];
    const openingLine = parent.symbol?.nameLine ?? 0;
    let free = parent.start;
    indexes.forEach((index, position) => {
      const symbol = symbols[index] as CodeSymbol;
      const limit = symbols[indexes[position + 1] ?? TOP_LEVEL]?.start ?? parent.end;
      const tight = {
        start: Math.max(free, symbol.commentStart ?? symbol.start),
        end: Math.min(parent.end, symbol.end),
      };
      const wide = { start: lines.startOf(lines.lineAt(tight.start)), end: lines.endOf(symbol.endLine) };
      const isAlone = symbol.startLine > openingLine && wide.start >= free && wide.end <= Math.min(limit, parent.end);
      const span = isAlone ? wide : tight;
      if (span.start < span.end) {
        parent.children.push(divide({ ...span, version, index, symbol, parent, children: [], lines }, depth + 1));
        free = span.end;
      }
    });
    return parent;
  };
  const whole = { start: 0, end: version.text.length };
  return divide({ ...whole, version, index: TOP_LEVEL, symbol: undefined, parent: undefined, children: [], lines }, 0);
}

export function textOf(region: Region): string {
  return region.version.text.slice(region.start, region.end);
}

export function piecesBetween(lines: LineIndex, from: number, to: number): Piece[] {
  const pieces: Piece[] = [];
  for (let line = lines.lineAt(from); line <= lines.count && lines.startOf(line) <= to; line++) {
    const [start, end] = [Math.max(from, lines.startOf(line)), Math.min(to, lines.endOf(line))];
    pieces.push({ start, end, line, text: lines.text.slice(start, end) });
  }
  return pieces;
}

/** The region's own pieces and its children, in order. The blank lines and commas that set children apart are left out. */
export function partsOf(region: Region): (Piece | Region)[] {
  const parts: (Piece | Region)[][] = [];
  let previous: Region | undefined;
  for (const child of [...region.children, undefined]) {
    const pieces = piecesBetween(region.lines, previous?.end ?? region.start, child?.start ?? region.end);
    const isContent = (piece: Piece): boolean => !SPACING.test(piece.text);
    const first = previous ? pieces.findIndex(isContent) : 0;
    const last = child ? pieces.findLastIndex(isContent) : pieces.length;
    parts.push(first < 0 ? [] : pieces.slice(first, last + 1), child ? [child] : []);
    previous = child;
  }
  return parts.flat();
}

export function isPiece(part: Piece | Region): part is Piece {
  return "line" in part;
}

export function descendantsOf(region: Region): Region[] {
  return region.children.flatMap((child) => [child, ...descendantsOf(child)]);
}
