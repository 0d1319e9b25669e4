/** The walk that every tool uses. */

import { join } from "node:path";
import type { Coverage } from "#core/coverage";
import { type Walk, type WalkOptions, walk } from "#workspace/walk";
import { displayBelow, type Place } from "#workspace/workspace";
import type { ToolContext } from "./context.ts";

/** Lists what the sandbox lets this call read, and counts the folders that could not be listed. */
export async function walkFolder(
  context: ToolContext,
  folder: Place,
  options: WalkOptions,
  coverage: Coverage,
): Promise<Walk> {
  const found = await walk(folder.path, options, context.task);
  for (const path of found.unreadable) {
    coverage.add("unreadable", displayBelow(folder, path));
  }
  return found;
}

export function absolutePaths(folder: Place, files: readonly string[]): string[] {
  return files.map((file) => join(folder.path, file));
}
