/** Chosen symbols verbatim, under their ancestors and between their siblings. */

import { findSymbol, matchSymbols } from "#core/lookup";
import type { CodeSymbol } from "#core/model";
import { largestFitting } from "#core/paging";
import { estimateTokens, linesCost } from "#core/tokens";
import { clip, formatRange, numberedLine } from "#core/wording";
import { BARE_HEADER, symbolHeader } from "./header.ts";
import type { OutlineView } from "./render-file.ts";

const MIN_SIBLING_TOKENS = 150;
const SIBLING_SHARE = 1 / 4;
/** Applies only once a reply is over its budget, so that one huge line cannot take all of it. */
const CUT_LINE_LENGTH = 1000;

type FocusView = Omit<OutlineView, "saliency">;

/** The symbols that a `focus` names, in source order. A comma separates names, unless it is part of one. */
export function focusedSymbols(symbols: readonly CodeSymbol[], focus: string, place: string): number[] {
  const parts = focus.split(",");
  const found = new Set<number>();
  for (let first = 0; first < parts.length; ) {
    let end = parts.length;
    while (end > first + 1 && matchSymbols(symbols, parts.slice(first, end).join(",")).length === 0) {
      end--;
    }
    const selector = parts.slice(first, end).join(",").trim();
    if (selector !== "" || parts.length === 1) {
      found.add(findSymbol(symbols, selector, place, { allowsSubstring: true }));
    }
    first = end;
  }
  const isInsideAnother = (index: number): boolean =>
    ancestorsOf(symbols, index).some((ancestor) => found.has(ancestor));
  return [...found].filter((index) => !isInsideAnother(index)).sort((left, right) => left - right);
}

export function ancestorsOf(symbols: readonly CodeSymbol[], index: number): number[] {
  const ancestors: number[] = [];
  for (let parent = symbols[index]?.parent ?? -1; parent >= 0; parent = symbols[parent]?.parent ?? -1) {
    ancestors.unshift(parent);
  }
  return ancestors;
}

export function renderFocus(view: FocusView, focused: readonly number[], budget: number): string {
  const { symbols } = view.facts;
  const longest = Math.max(
    ...focused.map((index) => (symbols[index]?.endLine ?? 0) - (symbols[index]?.startLine ?? 0) + 1),
  );
  const whole = layOut(view, focused, [], Number.POSITIVE_INFINITY);
  const wholeCost = estimateTokens(whole);
  if (wholeCost > budget) {
    const fits = (count: number): boolean => estimateTokens(layOut(view, focused, [], count)) <= budget;
    return layOut(view, focused, [], largestFitting(longest, 0, fits));
  }
  const room = Math.min(budget - wholeCost, Math.max(MIN_SIBLING_TOKENS, wholeCost * SIBLING_SHARE));
  return layOut(view, focused, nearestSiblings(symbols, focused, room), Number.POSITIVE_INFINITY);
}

function nearestSiblings(symbols: readonly CodeSymbol[], focused: readonly number[], tokens: number): number[] {
  const parents = new Set(focused.map((index) => symbols[index]?.parent));
  const distance = (index: number): number => Math.min(...focused.map((chosen) => Math.abs(chosen - index)));
  const siblings = [...symbols.keys()].filter(
    (index) => parents.has(symbols[index]?.parent) && !focused.includes(index),
  );
  let remaining = tokens;
  return siblings
    .sort((left, right) => distance(left) - distance(right))
    .filter((index) => {
      remaining -= remaining > 0 ? linesCost([`  - ${symbolHeader(symbols[index] as CodeSymbol, BARE_HEADER)}`]) : 1;
      return remaining >= 0;
    });
}

function layOut(view: FocusView, focused: readonly number[], siblings: readonly number[], maxLines: number): string {
  const { symbols } = view.facts;
  const ancestors = new Set(focused.flatMap((index) => ancestorsOf(symbols, index)));
  const shown = [...new Set([...ancestors, ...focused, ...siblings])].sort((left, right) => left - right);
  const entries = shown.flatMap((index) => {
    const symbol = symbols[index] as CodeSymbol;
    const bullet = `${"  ".repeat(ancestorsOf(symbols, index).length)}- `;
    if (!focused.includes(index)) {
      return [bullet + symbolHeader(symbol, ancestors.has(index) ? view.options : BARE_HEADER)];
    }
    // The verbatim lines have everything but a comment above them.
    const showDocstrings = view.options.showDocstrings && symbol.commentStart !== undefined;
    const header = symbolHeader(symbol, {
      ...BARE_HEADER,
      showDocstrings,
      showComplexity: view.options.showComplexity,
    });
    return [bullet + header, ...verbatim(view, symbol, maxLines)];
  });
  return [...view.opening, ...entries, ...view.closing].join("\n");
}

function verbatim({ lines }: FocusView, { startLine, endLine }: CodeSymbol, maxLines: number): string[] {
  const last = Math.min(endLine, startLine + maxLines - 1);
  const maxLength = Number.isFinite(maxLines) ? CUT_LINE_LENGTH : Number.POSITIVE_INFINITY;
  const texts = Array.from({ length: last - startLine + 1 }, (_, position) => lines.textOf(startLine + position));
  const shown = texts.map((text, position) => numberedLine(startLine + position, clip(text, maxLength)));
  if (texts.some((text) => text.length > maxLength)) {
    shown.push("[Long lines are cut to fit.]");
  }
  if (last < endLine) {
    shown.push(`[Lines ${formatRange(last + 1, endLine)} left out to fit: read_file with offset=${last + 1}.]`);
  }
  return shown;
}
