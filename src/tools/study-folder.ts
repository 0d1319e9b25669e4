/** How every tool gets a folder's call graph. */

import type { Coverage } from "#core/coverage";
import { type GraphRequest, GraphStore, type Study } from "#graph/store";
import { languageById, languageOfPath } from "#languages/registry";
import { noteGap } from "#project/coverage";
import { displayBelow, type Place } from "#workspace/workspace";
import type { ToolContext } from "./context.ts";

export function graphRequest(context: ToolContext, folder: Place, files: readonly string[]): GraphRequest {
  const { workspace } = context.connection;
  const key = workspace.isLocked ? `locked to ${workspace.root}` : "";
  return { root: folder.path, files, key, mayRead: (path) => workspace.mayRead(path) };
}

/** `files` come from `walkFolder`. Source files that could not be read whole are counted in `coverage`. */
export async function studyFolder(
  context: ToolContext,
  folder: Place,
  files: readonly string[],
  coverage?: Coverage,
): Promise<Study> {
  const study = await context.services.memory.get(GraphStore).study(graphRequest(context, folder, files), context.task);
  if (coverage) {
    noteStudyGaps(study, folder, coverage);
  }
  return study;
}

/** With a `family`, files of other languages are left out, since they cannot refer to its definitions. */
export function noteStudyGaps({ records }: Study, folder: Place, coverage: Coverage, family?: string): void {
  for (const [file, { parsed }] of records) {
    if (typeof parsed !== "string" && parsed.problems.length === 0) {
      continue;
    }
    const language = typeof parsed === "string" ? languageOfPath(file) : languageById(parsed.language);
    if (language && (family === undefined || language.resolution?.family === family)) {
      noteGap(coverage, parsed, displayBelow(folder, file));
    }
  }
}
