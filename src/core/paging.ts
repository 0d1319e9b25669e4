/** Fits lists to a token budget. */

import { estimateTokens } from "./tokens.ts";

/** The largest count up to `total` for which `fits` holds, or `least` if none does. `fits` must be monotonic. */
export function largestFitting(total: number, least: number, fits: (count: number) => boolean): number {
  let low = Math.min(least, total);
  let step = 16;
  // Growing first keeps the work in proportion to the reply, however long the list is.
  while (low < total && fits(Math.min(total, low + step))) {
    low = Math.min(total, low + step);
    step *= 2;
  }
  let high = Math.min(total, low + step);
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (fits(middle)) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}

/** Renders as many of `total` items as the budget holds, but at least one, so that paging always advances. */
export function fitText(total: number, budget: number, render: (count: number) => string): string {
  const fits = (count: number): boolean => estimateTokens(render(count)) <= budget;
  return render(Number.isFinite(budget) ? largestFitting(total, 1, fits) : total);
}

export interface Page {
  /** How many items there are in all. */
  total: number;
  offset: number;
  maxItems?: number;
  budget: number;
}

/** One JSON document with the items from `offset` to `end`. When more follow, it says where. */
export function fitJson(page: Page, document: (end: number) => Record<string, unknown>): Record<string, unknown> {
  const { total, offset, budget } = page;
  const available = Math.max(0, Math.min(total - offset, page.maxItems ?? total));
  const build = (count: number): Record<string, unknown> => {
    const end = offset + count;
    return end < total ? { ...document(end), truncated: true, next_offset: end } : document(end);
  };
  const fits = (count: number): boolean => estimateTokens(JSON.stringify(build(count))) <= budget;
  return build(Number.isFinite(budget) ? largestFitting(available, 1, fits) : available);
}
