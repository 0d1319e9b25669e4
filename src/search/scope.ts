/** The files that one search covers, and what it works with. */

import { sep } from "node:path";
import type { Coverage } from "#core/coverage";
import { MAX_PARSE_BYTES } from "#core/limits";
import type { FileFacts } from "#core/model";
import type { Task } from "#core/task";
import type { FactsStore } from "#project/facts-store";
import type { Pool } from "#workspace/pool/pool";
import { readText } from "#workspace/read";

export interface SearchScope {
  /** Absolute. */
  folder: string;
  /** Relative to the folder, sorted. */
  files: readonly string[];
  /** How replies print one of the files. */
  display(file: string): string;
  coverage: Coverage;
  pool: Pool;
  facts: FactsStore;
  task: Task;
}

export function absolutePath({ folder }: Pick<SearchScope, "folder">, file: string): string {
  const path = folder.endsWith(sep) ? folder + file : folder + sep + file;
  return sep === "/" ? path : path.replaceAll("/", sep);
}

/** The facts of those files that have any. Why the others have none goes into the coverage. */
export async function factsOf(scope: SearchScope, files: readonly string[]): Promise<Map<string, FileFacts>> {
  const paths = files.map((file) => absolutePath(scope, file));
  const records = await scope.facts.ofFiles(paths, scope.task);
  const facts = new Map<string, FileFacts>();
  for (const [position, { parsed }] of records.entries()) {
    const file = files[position] as string;
    if (typeof parsed !== "string") {
      facts.set(file, parsed);
    }
    const gap = typeof parsed === "string" ? parsed : parsed.problems.length > 0 && "parsed with errors";
    if (gap && gap !== "no outline") {
      scope.coverage.add(gap, scope.display(file));
    }
  }
  return facts;
}

/** The text of a file that a reply quotes. One that has just vanished reads as empty. */
export function textOf(scope: SearchScope, file: string): string {
  return readText(absolutePath(scope, file), MAX_PARSE_BYTES) ?? "";
}
