/** Everything that a preview shows, as plain data. */

import { isGeneratedPath, isTestPath } from "#core/roles";
import { languageOfPath } from "#languages/registry";
import type { Route } from "#routes/route";
import type { ActivitySummary } from "./activity.ts";
import type { Part } from "./architecture.ts";
import type { Census } from "./census.ts";
import type { CoreFile } from "./core-files.ts";
import type { EntryPoint } from "./entry-points.ts";
import type { HotFunction } from "./hot-functions.ts";

export interface Preview {
  census: Census;
  entryPoints?: EntryPoint[];
  routes?: Route[];
  coreFiles?: CoreFile[];
  parts?: Part[];
  activity?: ActivitySummary;
  hotFunctions?: HotFunction[];
  /** One line a finding. */
  divergence?: string[];
  /** How many source files `max_files` kept from being parsed. */
  unparsed: number;
}

/** The source files to leave out when there are too many: tests and generated code first, and then the deepest. */
export function surplusSources(files: readonly string[], maxFiles: number): Set<string> {
  const sources = files.length > maxFiles ? files.filter((file) => languageOfPath(file)?.kind === "code") : [];
  const remoteness = (file: string): number =>
    file.split("/").length + (isTestPath(file) || isGeneratedPath(file) ? files.length : 0);
  const ranked = sources
    .map((file) => ({ file, rank: remoteness(file) }))
    .sort((left, right) => left.rank - right.rank);
  return new Set(ranked.slice(maxFiles).map(({ file }) => file));
}
