/** Gathers a folder's preview. */

import type { Coverage } from "#core/coverage";
import { type GraphAccess, wholeGraph } from "#graph/access";
import type { Graph, GraphReader } from "#graph/graph";
import type { WholeGraph } from "#graph/store";
import type { Unit } from "#graph/unit";
import { mayBeCode } from "#languages/registry";
import type { GitHistory } from "#project/history";
import { sourceOf, walkFolder } from "#project/open";
import { calleesIn } from "#review/divergence/calls";
import { divergenceLines } from "#review/divergence/render";
import type { RouteMemory } from "#routes/memory";
import { displayBelow, type Place } from "#workspace/workspace";
import { summarizeActivity } from "./activity.ts";
import { architecture } from "./architecture.ts";
import { takeCensus } from "./census.ts";
import { coreFiles } from "./core-files.ts";
import { entryPoints } from "./entry-points.ts";
import { callCounts, hotFunctions } from "./hot-functions.ts";
import { type Preview, surplusSources } from "./preview.ts";
import { sizesOf } from "./sizes.ts";

export interface PreviewRequest {
  folder: Place;
  depth: "deep" | "normal" | "quick";
  maxFiles: number;
  maxEntries: number;
  respectGitignore: boolean;
  history: GitHistory;
  routeMemory: RouteMemory;
}

export async function buildPreview(access: GraphAccess, request: PreviewRequest, coverage: Coverage): Promise<Preview> {
  const { folder, depth, maxEntries, respectGitignore } = request;
  if (depth !== "quick") {
    access.services.facts.expectFiles();
  }
  const { files } = await walkFolder(access, folder, { respectGitignore }, coverage);
  const measure = (some: readonly string[]): Promise<Map<string, number>> =>
    sizesOf(access.services.pool, folder.path, some, access.task);
  if (depth === "quick") {
    return { census: takeCensus(await measure(files)), unparsed: 0 };
  }
  const display = (file: string): string => displayBelow(folder, file);
  const surplus = surplusSources(files, request.maxFiles);
  const source = sourceOf(access, folder, surplus.size > 0 ? files.filter((file) => !surplus.has(file)) : files);
  // Asked for before the workers are busy parsing, or the pool would start one more.
  const otherSizes = measure(files.filter((file) => surplus.has(file) || !mayBeCode(file)));
  const parsed = Promise.withResolvers<WholeGraph["records"]>();
  const whole = wholeGraph(access, source, coverage, display, {
    onParsed: parsed.resolve,
    onResolved: (graph, unit) => summarize(graph, unit, depth),
  });
  const onceWhole: GraphReader = { ask: async (question) => question((await whole).graph) };
  const [{ graph, records }, sizes, activity, { routes, gaps }] = await Promise.all([
    whole,
    otherSizes,
    request.history.activity(folder.path, access.task),
    parsed.promise.then((found) => request.routeMemory.routesOf(source, found, onceWhole, access.task)),
  ]);
  for (const [file, { size }] of records) {
    sizes.set(file, size);
  }
  const entries = entryPoints(graph, source);
  for (const [file, gap] of gaps) {
    coverage.add(gap, display(file));
  }
  // Counts of callers from part of a graph would mislead, and the time is up.
  const judgesPeers = depth === "deep" && !coverage.has("not reached in time");
  return {
    census: takeCensus(sizes),
    entryPoints: entries,
    routes,
    coreFiles: coreFiles(graph, maxEntries),
    parts: architecture(graph, entries),
    activity: activity?.changeSets.length
      ? summarizeActivity(activity, (file) => sizes.has(file), maxEntries)
      : undefined,
    hotFunctions: depth === "deep" ? hotFunctions(graph, maxEntries) : undefined,
    divergence: judgesPeers ? divergenceLines(graph, display) : undefined,
    unparsed: surplus.size,
  };
}

/** Does the part of the rankings that needs only one file. */
function summarize(graph: Graph, unit: Unit, depth: PreviewRequest["depth"]): void {
  graph.dependenciesOf(unit);
  if (depth === "deep") {
    graph.summary(unit, callCounts);
    graph.summary(unit, calleesIn);
  }
}
