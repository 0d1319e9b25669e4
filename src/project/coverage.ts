/** Counts the files whose facts are missing or incomplete. */

import type { Coverage } from "#core/coverage";
import type { Parsed } from "#parse/jobs";

/** A file in no known language is no gap: it has no structure to miss. */
export function noteGap(coverage: Coverage, parsed: Parsed, path: string): void {
  if (typeof parsed !== "string") {
    if (parsed.problems.length > 0) {
      coverage.add("parsed with errors", path);
    }
  } else if (parsed !== "no outline") {
    coverage.add(parsed, path);
  }
}
