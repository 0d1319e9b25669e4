/** One file's edges as rows of integers. A large tree has millions, and an object for each would be most of its memory. */

import { ReferenceKind } from "#core/links";
import type { Definition, Edge, EdgeRows, Unit } from "./unit.ts";

/** An edge is its line, its enclosing symbol, its target's symbol, and its target's file above its flags and kind. */
const EDGE_WIDTH = 4;
const KIND_MASK = 3;
const IS_RESOLVED = 4;
const IS_IMPLIED = 8;
const IS_FIXED = 16;
const FILE_SHIFT = 5;

export function packEdges(edges: readonly Edge[]): EdgeRows {
  const rows = new Int32Array(edges.length * EDGE_WIDTH);
  const positions = new Map<Unit, number>();
  let at = 0;
  for (const { line, from, kind, target, isResolved, isImplied, isFixed } of edges) {
    const file = positions.get(target.unit) ?? positions.set(target.unit, positions.size).size - 1;
    const flags = (isResolved ? IS_RESOLVED : 0) | (isImplied ? IS_IMPLIED : 0) | (isFixed ? IS_FIXED : 0);
    rows[at++] = line;
    rows[at++] = from;
    rows[at++] = target.index;
    rows[at++] = (file << FILE_SHIFT) | flags | kind;
  }
  return { rows, files: [...positions.keys()] };
}

export function unpackEdges(unit: Unit, { rows, files }: EdgeRows): Edge[] {
  const edges: Edge[] = [];
  for (let at = 0; at < rows.length; at += EDGE_WIDTH) {
    const flags = rows[at + 3] as number;
    edges.push({
      unit,
      line: rows[at] as number,
      from: rows[at + 1] as number,
      kind: flags & KIND_MASK,
      target: (files[flags >> FILE_SHIFT] as Unit).definition(rows[at + 2] as number) as Definition,
      isResolved: (flags & IS_RESOLVED) !== 0,
      isImplied: (flags & IS_IMPLIED) !== 0,
      isFixed: (flags & IS_FIXED) !== 0,
    });
  }
  return edges;
}

/** The files that the resolved edges lead to, in the order of their first such edge. */
export function resolvedFiles({ rows, files }: EdgeRows): Set<Unit> {
  const found = new Set<Unit>();
  for (let at = 0; at < rows.length; at += EDGE_WIDTH) {
    const flags = rows[at + 3] as number;
    if (flags & IS_RESOLVED) {
      found.add(files[flags >> FILE_SHIFT] as Unit);
    }
  }
  return found;
}

/** Adds the resolved edges that lead into a file to the counts of its symbols. */
export function countUses({ rows, files }: EdgeRows, target: Unit, counts: Int32Array): void {
  const file = files.indexOf(target);
  for (let at = 0; file >= 0 && at < rows.length; at += EDGE_WIDTH) {
    const flags = rows[at + 3] as number;
    if (flags & IS_RESOLVED && flags >> FILE_SHIFT === file) {
      const symbol = rows[at + 2] as number;
      counts[symbol] = (counts[symbol] as number) + 1;
    }
  }
}

export type CallVisitor = (from: number, target: Definition, line: number) => void;

/** Visits the calls that certainly name their target. */
export function forEachCall({ rows, files }: EdgeRows, visit: CallVisitor): void {
  for (let at = 0; at < rows.length; at += EDGE_WIDTH) {
    const flags = rows[at + 3] as number;
    if ((flags & (KIND_MASK | IS_RESOLVED | IS_IMPLIED)) === (ReferenceKind.Call | IS_RESOLVED)) {
      const target = (files[flags >> FILE_SHIFT] as Unit).definition(rows[at + 2] as number) as Definition;
      visit(rows[at + 1] as number, target, rows[at] as number);
    }
  }
}
