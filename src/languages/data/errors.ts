/** Finds the place of a syntax error with a parser that tells only whether there is one. */

import type { ProblemSpan } from "../syntax.ts";

/**
 * `starts` are the ordered offsets at which a valid text can be cut and stay valid.
 * The error lies in the piece that ends the shortest beginning which the parser refuses.
 */
export function locateError(text: string, starts: readonly number[], parse: (text: string) => unknown): ProblemSpan[] {
  const errorBefore = (end: number | undefined): unknown => {
    try {
      parse(text.slice(0, end));
      return undefined;
    } catch (error) {
      return error;
    }
  };
  const error = errorBefore(text.length);
  if (!error) {
    return [];
  }
  let low = 0;
  let high = starts.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (errorBefore(starts[middle])) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  const span = { start: starts[low - 1] ?? 0, end: text.slice(0, starts[low]).trimEnd().length };
  return [error instanceof SyntaxError ? { ...span, isCertain: true } : { ...span, isTooDeep: true }];
}
