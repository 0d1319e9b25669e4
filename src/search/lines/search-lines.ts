/** Searches the lines of many files on all cores. The answer does not depend on which process finishes first. */

import type { Gap } from "#core/coverage";
import { isGeneratedPath } from "#core/roles";
import { type FileHits, type LineRequest, SEARCH_LINES } from "../jobs.ts";
import type { SearchScope } from "../scope.ts";

const BATCH_SIZE = 400;
/** How long after the deadline a worker may take to hand in what it has. */
const GRACE_MILLISECONDS = 300;

export interface MatchingFile extends FileHits {
  file: string;
}

export interface LineAnswer {
  /** In path order, with generated files last. */
  files: MatchingFile[];
  /** The files that were not searched to their end. */
  unsearched: string[];
  /** The search ended early, because it had more matches than were wanted. */
  hasStoppedEarly: boolean;
}

/** Stops once the files that come first hold more than `wanted` matches. */
export async function searchLines(
  scope: SearchScope,
  request: LineRequest,
  wanted = Number.POSITIVE_INFINITY,
): Promise<LineAnswer> {
  const { ordinary = [], generated = [] } = Object.groupBy(scope.files, (file) =>
    isGeneratedPath(file) ? "generated" : "ordinary",
  );
  const order = [...ordinary, ...generated];
  const waiting = new Map<string, FileHits | Gap | undefined>();
  const found: MatchingFile[] = [];
  const unsearched: string[] = [];
  let next = 0;
  let leadingCount = 0;

  const settle = (outcome: FileHits | Gap | undefined, finished: string): void => {
    waiting.set(finished, outcome);
    for (
      let file = order[next];
      file !== undefined && waiting.has(file) && leadingCount <= wanted;
      file = order[++next]
    ) {
      const hits = waiting.get(file);
      waiting.delete(file);
      const gap = typeof hits === "object" ? hits.gap : hits;
      if (gap) {
        scope.coverage.add(gap, scope.display(file));
        unsearched.push(file);
      }
      if (typeof hits === "object") {
        const isGenerated = hits.isGenerated || next >= ordinary.length;
        found.push({ ...hits, file, isGenerated });
        leadingCount += isGenerated && next < ordinary.length ? 0 : hits.count;
      }
    }
  };

  const { task } = scope;
  const stopTime = Date.now() + (task.deadline - performance.now());
  await scope.pool.run(SEARCH_LINES, { ...request, folder: scope.folder, stopTime }, order, {
    task: { ...task, deadline: task.deadline + GRACE_MILLISECONDS },
    batchSize: BATCH_SIZE,
    hasEnough: () => leadingCount > wanted,
    onResult: settle,
    onLoss: (loss, file) => settle(loss === "crashed" ? "unreadable" : "timed out", file),
  });
  const files = found.sort((left, right) => Number(left.isGenerated) - Number(right.isGenerated));
  return { files, unsearched, hasStoppedEarly: next < order.length || found.some((hits) => hits.hasStoppedEarly) };
}
