/** Finds the place of a syntax error with a parser that tells only whether there is one. */

import { bisect } from "#core/bisect";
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
  const after = bisect(starts.length, (at) => !errorBefore(starts[at]));
  const span = { start: starts[after - 1] ?? 0, end: text.slice(0, starts[after]).trimEnd().length };
  return [error instanceof SyntaxError ? { ...span, isCertain: true } : { ...span, isTooDeep: true }];
}
