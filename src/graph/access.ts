/** How a feature gets the whole graph of a folder. */

import type { Coverage } from "#core/coverage";
import { languageOfPath } from "#languages/registry";
import { noteGap, noteUnread } from "#project/coverage";
import type { FolderAccess } from "#project/open";
import type { FileSource } from "#project/source";
import type { GraphStore, Listeners, WholeGraph } from "./store.ts";

export interface GraphAccess extends FolderAccess {
  readonly graphs: GraphStore;
}

/** Source files that could not be read whole are counted in `coverage`, as `display` spells them. */
export async function wholeGraph(
  { graphs, task }: GraphAccess,
  source: FileSource,
  coverage: Coverage,
  display: (file: string) => string,
  listeners?: Listeners,
): Promise<WholeGraph> {
  const whole = await graphs.whole(source, task, listeners);
  for (const [file, { parsed }] of whole.records) {
    if (typeof parsed === "string" ? languageOfPath(file) : parsed.problems.length > 0) {
      noteGap(coverage, parsed, display(file));
    }
  }
  noteUnread(coverage, source.files, display);
  return whole;
}
