/** What recent commits say about files and lines. Each reading is kept until HEAD or the day changes. */

import { dirname, relative } from "node:path";
import { Recent } from "#core/recent";
import type { Task } from "#core/task";
import { type BlamedLine, blame, headOf, RECENT_DAYS, recentCommits } from "#workspace/git/history";
import { workingTreeOf } from "#workspace/git/run";
import { prefixBelow } from "#workspace/paths";

const DAY_MILLISECONDS = 86_400_000;
const KEPT_REPOSITORIES = 8;
const KEPT_BLAMED_LINES = 200_000;

export interface Activity {
  /** By path relative to the folder. */
  commits: Map<string, number>;
  /** The files of each commit that touched the folder. */
  changeSets: string[][];
}

export class GitHistory {
  private readonly logs = new Recent<string, string[][]>(KEPT_REPOSITORIES);
  private readonly blames = new Recent<string, BlamedLine[]>(KEPT_BLAMED_LINES);

  /** Nothing outside a repository, or without git. */
  async activity(folder: string, task: Task): Promise<Activity | undefined> {
    const top = workingTreeOf(folder);
    const log = top && (await this.logOf(top, task));
    if (!top || !log) {
      return undefined;
    }
    const prefix = prefixBelow(top, folder);
    const inFolder = (files: string[]): string[] =>
      files.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length));
    const changeSets = log.map(inFolder).filter((files) => files.length > 0);
    const commits = new Map<string, number>();
    for (const file of changeSets.flat()) {
      commits.set(file, (commits.get(file) ?? 0) + 1);
    }
    return { commits, changeSets };
  }

  async commitsOfFile(path: string, task: Task): Promise<number | undefined> {
    const activity = await this.activity(dirname(path), task);
    return activity && (activity.commits.get(relative(dirname(path), path)) ?? 0);
  }

  /** For each 1-based line of `text`: 1 if it is not committed, falling to 0 at the end of the recent period. */
  async recentLines(path: string, text: string, task: Task): Promise<number[] | undefined> {
    const head = await headOf(dirname(path), task);
    const key = `${head} ${path}`;
    const blamed = head ? (this.blames.get(key) ?? (await blame(path, head, task))) : undefined;
    if (!blamed) {
      return undefined;
    }
    this.blames.set(key, blamed, blamed.length + 1);
    // Lines are matched by their text, which is enough for ranking. A line that recurs counts as its oldest copy.
    const times = new Map<string, number>();
    for (const { text: line, timeMs } of blamed) {
      times.set(line.trim(), Math.min(timeMs, times.get(line.trim()) ?? timeMs));
    }
    const freshness = (line: string): number => {
      const days = Math.floor((Date.now() - (times.get(line.trim()) ?? Date.now())) / DAY_MILLISECONDS);
      return Math.max(0, 1 - days / RECENT_DAYS);
    };
    return [0, ...text.split("\n").map(freshness)];
  }

  private async logOf(top: string, task: Task): Promise<string[][] | undefined> {
    const head = await headOf(top, task);
    if (!head) {
      return undefined;
    }
    const key = `${head} ${Math.floor(Date.now() / DAY_MILLISECONDS)} ${top}`;
    // A log that took too long is remembered as empty, so that only one call waits for it.
    const log = this.logs.get(key) ?? (await recentCommits(top, head, task)) ?? [];
    this.logs.set(key, log);
    return log;
  }
}
