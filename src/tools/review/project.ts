/** The project that a folder is part of, for questions that the folder alone cannot answer. */

import { join } from "node:path";
import type { Coverage } from "#core/coverage";
import type { FileFacts } from "#core/model";
import type { Snapshot } from "#review/snapshot";
import { workingTreeOf } from "#workspace/git/run";
import { contains, pathBelow, printable } from "#workspace/paths";
import { stampOf } from "#workspace/stamp";
import type { Place } from "#workspace/workspace";
import type { ToolContext } from "../context.ts";
import { studyFolder } from "../study-folder.ts";

/** Git's index takes about 100 bytes a file, so this is a repository of some 20,000 files. */
const HUGE_INDEX_BYTES = 2 * 1024 * 1024;

export interface Project extends Place {
  /** The way from the project to the folder and a slash, or nothing. */
  prefix: string;
}

/** The folder's repository, or else the workspace, as far as this connection may read. */
export function projectAround(context: ToolContext, folder: Place): Project {
  const { workspace } = context.connection;
  const candidates = [workingTreeOf(folder.path), ...workspace.roots];
  const root = candidates.find((path) => path && contains(path, folder.path) && workspace.mayRead(path)) ?? folder.path;
  return projectAt(context, root, folder.path);
}

export function projectAt(context: ToolContext, root: string, folder = root): Project {
  const prefix = root === folder ? "" : `${printable(pathBelow(root, folder) ?? "").replace(/^\.\//, "")}/`;
  return { ...context.connection.workspace.targetAt(root), isFolder: true, prefix };
}

/** Tells with one `stat` that a project is too large to walk in passing. */
export function isKnownToBeHuge(project: Place): boolean {
  return (stampOf(join(project.path, ".git", "index"))?.size ?? 0) > HUGE_INDEX_BYTES;
}

/** `files` come from `walkFolder`. */
export async function snapshotOf(
  context: ToolContext,
  folder: Place,
  files: readonly string[],
  coverage: Coverage,
): Promise<Snapshot> {
  const { graph, records } = await studyFolder(context, folder, files, coverage);
  const facts = new Map<string, FileFacts>();
  for (const [file, { parsed }] of records) {
    if (typeof parsed !== "string") {
      facts.set(file, parsed);
    }
  }
  return { root: folder.path, files, facts, graph, mayRead: (path) => context.connection.workspace.mayRead(path) };
}
