/** Reads recent history. Every function gives nothing where git or a repository is missing. */

import { basename, dirname } from "node:path";
import { Failure } from "#core/errors";
import type { Task } from "#core/task";
import { type GitCommand, runGit, workingTreeOf } from "./run.ts";

export const RECENT_DAYS = 90;
const MAX_COMMITS = 3000;
/** History only decorates an answer, so it is never waited for long. */
const MAX_SECONDS = 5;
const COMMIT_MARK = "\u0001";

async function optionalOutput(
  folder: string,
  command: GitCommand,
  words: readonly string[],
  task: Task,
): Promise<string | undefined> {
  try {
    const result = await runGit(folder, command, words, task, { seconds: MAX_SECONDS });
    return result.succeeded ? result.output.toString() : undefined;
  } catch (error) {
    if (error instanceof Failure && error.kind === "git") {
      return undefined;
    }
    throw error;
  }
}

export async function headOf(folder: string, task: Task): Promise<string | undefined> {
  return (
    workingTreeOf(folder) && (await optionalOutput(folder, "rev-parse", ["--verify", "--quiet", "HEAD"], task))?.trim()
  );
}

/** The files of each recent commit, newest first, relative to the top of the working tree. */
export async function recentCommits(top: string, head: string, task: Task): Promise<string[][] | undefined> {
  const format = [
    "--no-show-signature",
    "--no-renames",
    "--no-ext-diff",
    "--no-textconv",
    "--no-relative",
    "--name-only",
    "-z",
    "--format=%x01",
  ];
  const range = ["--no-merges", `--since=${RECENT_DAYS}.days`, `--max-count=${MAX_COMMITS}`, head, "--"];
  const output = await optionalOutput(top, "log", [...format, ...range], task);
  const commits = output?.split(COMMIT_MARK).slice(1);
  return commits?.map((commit) =>
    commit
      .replace(/^\0\n?/, "")
      .split("\0")
      .filter(Boolean),
  );
}

export interface BlamedLine {
  text: string;
  /** When it was committed, in milliseconds; 0 for anything older than the recent period. */
  timeMs: number;
}

export async function blame(path: string, head: string, task: Task): Promise<BlamedLine[] | undefined> {
  const words = [
    "--no-textconv",
    "--line-porcelain",
    "--root",
    "--ignore-revs-file=",
    `--since=${RECENT_DAYS}.days`,
    head,
    "--",
    basename(path),
  ];
  const output = await optionalOutput(dirname(path), "blame", words, task);
  if (output === undefined) {
    return undefined;
  }
  const lines: BlamedLine[] = [];
  let timeMs = 0;
  for (const line of output.split("\n")) {
    if (line.startsWith("\t")) {
      lines.push({ text: line.slice(1), timeMs });
    } else if (line.startsWith("committer-time ")) {
      timeMs = Number(line.split(" ")[1]) * 1000;
    } else if (line === "boundary") {
      timeMs = 0;
    }
  }
  return lines;
}
