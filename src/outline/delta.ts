/** What one connection was last told, so that `delta` can leave out what has not changed. */

import { type CodeSymbol, type FileFacts, TOP_LEVEL } from "#core/model";
import { Recent } from "#core/recent";
import { childrenByParent, qualifiedName } from "#core/symbols";

const MAX_REMEMBERED_ENTRIES = 300_000;

export const UNCHANGED = "Unchanged since the last scan; delta=false shows it again.";
/** The most characters that a reply spends on naming what is gone. */
export const MAX_REMOVED_LENGTH = 600;

/** A fingerprint for each thing in an answer, by a name that outlasts edits. */
export type Snapshot = Map<string, unknown>;

export interface Changes {
  changed: Set<string>;
  removed: string[];
}

export class DeltaMemory {
  private readonly snapshots = new Recent<string, Snapshot>(MAX_REMEMBERED_ENTRIES);

  /** Remembers an answer, and compares it with the last one to the same question. Nothing, the first time. */
  update(question: readonly unknown[], snapshot: Snapshot): Changes | undefined {
    const key = JSON.stringify(question);
    const earlier = this.snapshots.get(key);
    this.snapshots.set(key, snapshot, snapshot.size + 1);
    if (!earlier) {
      return undefined;
    }
    const changed = [...snapshot]
      .filter(([name, fingerprint]) => earlier.get(name) !== fingerprint)
      .map(([name]) => name);
    return { changed: new Set(changed), removed: [...earlier.keys()].filter((name) => !snapshot.has(name)) };
  }
}

/** The name in a snapshot for the text that lies outside all symbols. */
const OUTSIDE = "";

export interface SymbolSnapshot {
  snapshot: Snapshot;
  indexes: Map<string, number>;
}

/** Fingerprints each symbol's own text, without its children's, so that only the innermost change shows. */
export function snapshotSymbols({ symbols }: FileFacts, text: string): SymbolSnapshot {
  const children = childrenByParent(symbols);
  const snapshot: Snapshot = new Map();
  const indexes = new Map<string, number>();
  const namesakes = new Map<string, number>();
  for (const index of [TOP_LEVEL, ...symbols.keys()]) {
    const symbol = symbols[index];
    const name = symbol ? qualifiedName(symbols, index) : OUTSIDE;
    const ordinal = (namesakes.get(name) ?? 0) + 1;
    namesakes.set(name, ordinal);
    let from = symbol ? (symbol.commentStart ?? symbol.start) : 0;
    const pieces: string[] = [];
    for (const child of (children.get(index) ?? []).map((position) => symbols[position] as CodeSymbol)) {
      pieces.push(text.slice(from, child.commentStart ?? child.start).trim());
      from = child.end;
    }
    pieces.push(text.slice(from, symbol?.end).trim());
    const key = ordinal === 1 ? name : `${name}#${ordinal}`;
    snapshot.set(key, Bun.hash(pieces.join("")));
    indexes.set(key, index);
  }
  return { snapshot, indexes };
}
