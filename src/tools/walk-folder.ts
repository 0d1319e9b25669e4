/** The walk that every tool uses. */

import { join } from "node:path";
import type { Coverage } from "#core/coverage";
import { type Walk, type WalkOptions, walk } from "#workspace/walk";
import { displayBelow, type Place } from "#workspace/workspace";
import type { ToolContext } from "./context.ts";

/** Lists what the sandbox lets this call read, and counts the folders and links that it could not follow. */
export async function walkFolder(
  context: ToolContext,
  folder: Place,
  options: WalkOptions,
  coverage: Coverage,
): Promise<Walk> {
  const { workspace } = context.connection;
  const found = await walk(folder.path, { boundary: workspace.root, ...options }, context.task);
  const refused = new Set(found.links.filter((link) => !workspace.mayRead(join(folder.path, link))));
  for (const path of [...found.unreadable, ...refused]) {
    coverage.add("unreadable", displayBelow(folder, path));
  }
  for (const path of found.unreached) {
    coverage.add("timed out", `${displayBelow(folder, path)}/`);
  }
  if (found.ignored > 0 && found.files.length + found.folders.length === 0 && options.pattern === undefined) {
    context.notes.add("Note: ignore rules leave out everything in this folder.");
  }
  const isKept = (file: string): boolean => !refused.has(file);
  return { ...found, files: found.files.filter(isKept), links: found.links.filter(isKept) };
}
