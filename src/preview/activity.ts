/** What recent commits touched, and what they touched together. */

import { compareText } from "#core/wording";
import type { Activity } from "#project/history";

/** A sweeping commit, such as a reformatting, says nothing about which files belong together. */
const MAX_COMMIT_FILES = 20;
const MIN_SHARED_COMMITS = 3;

export interface ActivitySummary {
  commits: number;
  hotFiles: { file: string; commits: number }[];
  pairs: { files: string[]; commits: number }[];
}

export function summarizeActivity(
  activity: Activity,
  exists: (file: string) => boolean,
  limit: number,
): ActivitySummary {
  const shared = new Map<string, number>();
  for (const changeSet of activity.changeSets.filter((files) => files.length <= MAX_COMMIT_FILES)) {
    const files = changeSet.filter(exists).sort();
    for (const pair of files.flatMap((file, position) =>
      files.slice(position + 1).map((other) => `${file}\0${other}`),
    )) {
      shared.set(pair, (shared.get(pair) ?? 0) + 1);
    }
  }
  const top = (counts: Iterable<[string, number]>): [string, number][] =>
    [...counts]
      .sort(([leftName, left], [rightName, right]) => right - left || compareText(leftName, rightName))
      .slice(0, limit);
  return {
    commits: activity.changeSets.length,
    hotFiles: top(activity.commits.entries().filter(([file]) => exists(file))).map(([file, commits]) => ({
      file,
      commits,
    })),
    pairs: top(shared.entries().filter(([, count]) => count >= MIN_SHARED_COMMITS)).map(([pair, commits]) => ({
      files: pair.split("\0"),
      commits,
    })),
  };
}
