/** The facts that the file system keeps about a path. */

import type { Stats } from "node:fs";
import { entryAt, linkTarget } from "#workspace/real-path";
import type { Target, Workspace } from "#workspace/workspace";

export interface PathInfo {
  /** Of what a link leads to, or of the link itself if it leads nowhere or may not be followed. */
  stats: Stats;
  link: { target: string; isFollowed: boolean } | undefined;
}

export function pathInfo(target: Target, workspace: Workspace): PathInfo {
  const stats = entryAt(target.path);
  if (!stats) {
    throw workspace.missing(target, "file or folder");
  }
  if (!stats.isSymbolicLink()) {
    return { stats, link: undefined };
  }
  const link = linkTarget(target.path);
  const behind = workspace.mayRead(target.path) ? link.stats : undefined;
  return { stats: behind ?? stats, link: { target: link.text, isFollowed: behind !== undefined } };
}
