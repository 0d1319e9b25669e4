/** Scores a file's symbols by how much a reader would want to see them. */

import { namesIn, Op, REFERENCE_WIDTH, ReferenceKind, TERM_WIDTH } from "#core/links";
import { type CodeSymbol, DROPPED, type FileFacts } from "#core/model";
import { isCallable, isType } from "#core/symbols";

const WEIGHTS = { information: 1, uniqueness: 0.6, called: 0.7, public: 0.35 };
const RECENT_WEIGHTS = { balanced: 0.4, active: 3 };
const SALIENT_SHARE = 1 / 5;

export type Mode = keyof typeof RECENT_WEIGHTS;

export interface Recency {
  mode: Mode;
  /** For each 1-based line, from 0 (old) to 1 (just changed). */
  lines: ArrayLike<number> | undefined;
}

export interface Saliency {
  /** By symbol index. A parent never scores below its children. */
  scores: number[];
  /** The functions that get a skeleton of full depth. */
  salient: ReadonlySet<number>;
}

export function rateSymbols(facts: FileFacts, recency?: Recency): Saliency {
  const { symbols } = facts;
  const vocabularies = symbols.map((_symbol, index) => vocabularyOf(facts, index));
  const spread = new Map<string, number>();
  for (const word of vocabularies.flatMap((words) => [...words])) {
    spread.set(word, (spread.get(word) ?? 0) + 1);
  }
  const calls = callCounts(facts);
  const rarities = vocabularies.map((words) => [...words].reduce((sum, word) => sum + 1 / (spread.get(word) ?? 1), 0));
  const information = scaled(
    symbols.map((symbol, index) => (vocabularies[index]?.size ?? 0) + 2 * (symbol.branches ?? 0)),
  );
  const uniqueness = scaled(rarities);
  const called = scaled(symbols.map((symbol) => calls.get(symbol.name) ?? 0));
  const scores = symbols.map(
    (symbol, index) =>
      baseScore(symbol) +
      WEIGHTS.information * (information[index] ?? 0) +
      WEIGHTS.uniqueness * (uniqueness[index] ?? 0) +
      WEIGHTS.called * (called[index] ?? 0) +
      (recency?.lines ? RECENT_WEIGHTS[recency.mode] * newestLine(symbol, recency.lines) : 0),
  );
  const functions = [...symbols.keys()].filter((index) => isCallable(symbols[index] as CodeSymbol));
  functions.sort((left, right) => (scores[right] ?? 0) - (scores[left] ?? 0));
  for (let index = symbols.length - 1; index >= 0; index--) {
    const parent = symbols[index]?.parent ?? -1;
    if (parent >= 0) {
      scores[parent] = Math.max(scores[parent] ?? 0, scores[index] ?? 0);
    }
  }
  return { scores, salient: new Set(functions.slice(0, Math.ceil(functions.length * SALIENT_SHARE))) };
}

function baseScore(symbol: CodeSymbol): number {
  const isHidden = symbol.isPrivate || symbol.isLocal;
  const kind = isType(symbol) ? 2 : Number(isCallable(symbol));
  return kind + (isHidden || symbol.type === "imports" ? 0 : WEIGHTS.public);
}

function vocabularyOf(facts: FileFacts, index: number): Set<string> {
  const lines = facts.kind === "code" ? (facts.detail?.skeletons.get(index) ?? []) : [];
  return new Set(lines.flatMap(({ text }) => (text === DROPPED ? [] : (text.match(/[A-Za-z_]\w+/g) ?? []))));
}

/** From 0 to 1, on a logarithmic scale. */
function scaled(values: readonly number[]): number[] {
  const top = Math.log1p(values.reduce((highest, value) => Math.max(highest, value), 1));
  return values.map((value) => Math.log1p(value) / top);
}

function newestLine(symbol: CodeSymbol, lines: ArrayLike<number>): number {
  let newest = 0;
  for (let line = symbol.startLine; line <= symbol.endLine; line++) {
    newest = Math.max(newest, lines[line] ?? 0);
  }
  return newest;
}

/** How often each name is called in this file. A rough count is enough for ranking, and needs no other file. */
function callCounts({ links }: FileFacts): Map<string, number> {
  const counts = new Map<string, number>();
  const names = namesIn(links);
  for (let row = 0; links && row < links.references.length; row += REFERENCE_WIDTH) {
    const call = (links.references[row] ?? 0) * TERM_WIDTH;
    const callee = (links.terms[call + 1] ?? 0) * TERM_WIDTH;
    const isNamed = links.terms[callee] === Op.Name || links.terms[callee] === Op.Member;
    if (links.references[row + 3] === ReferenceKind.Call && isNamed) {
      const name = names[links.terms[callee + 2] ?? 0] ?? "";
      counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  return counts;
}
