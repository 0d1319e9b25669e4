import { z } from "zod";
import { Coverage } from "#core/coverage";
import { pacer, type Task } from "#core/task";
import { plural } from "#core/wording";
import { summarizeActivity } from "#preview/activity";
import { architecture } from "#preview/architecture";
import { takeCensus } from "#preview/census";
import { coreFiles, entryPoints, hotFunctions } from "#preview/highlights";
import { type Preview, surplusSources } from "#preview/preview";
import { previewJson, renderPreview } from "#preview/render";
import type { FileRecord } from "#project/facts-store";
import { GitHistory } from "#project/history";
import { divergenceLines } from "#review/divergence/render";
import { stampOf } from "#workspace/stamp";
import { displayBelow, type Place } from "#workspace/workspace";
import { directory, outputFormat, respectGitignore } from "../parameters.ts";
import { studyFolder } from "../study-folder.ts";
import { defineTool } from "../tool.ts";
import { walkFolder } from "../walk-folder.ts";

export const previewDirectory = defineTool({
  name: "preview_directory",
  description: "Orient in an unknown project: entry points, core files, architecture, hot functions.",
  effect: "read-only",
  parameters: {
    directory,
    depth: z.enum(["deep", "normal", "quick"]).default("deep").describe("quick only counts"),
    max_files: z.int().min(1).default(10_000).describe("Files parsed"),
    max_entries: z.int().min(1).default(20).describe("Per list"),
    respect_gitignore: respectGitignore,
    budget: z.int().min(1).default(3000).describe("Max tokens"),
    output_format: outputFormat,
  },
  async run(input, context) {
    const folder = context.locate(input.directory, "folder");
    const coverage = new Coverage();
    if (input.depth !== "quick") {
      context.services.facts.expectFiles();
    }
    const { files } = await walkFolder(context, folder, { respectGitignore: input.respect_gitignore }, coverage);
    const display = (file: string): string => displayBelow(folder, file);
    let preview: Preview;
    if (input.depth === "quick") {
      preview = { census: takeCensus(await sizesOf(folder, files, new Map(), context.task)), unparsed: 0 };
    } else {
      const surplus = surplusSources(files, input.max_files);
      const [{ graph, records }, activity] = await Promise.all([
        studyFolder(context, folder, surplus.size > 0 ? files.filter((file) => !surplus.has(file)) : files, coverage),
        context.services.memory.get(GitHistory).activity(folder.path, context.task),
      ]);
      const sizes = await sizesOf(folder, files, records, context.task);
      const entries = entryPoints(graph);
      // Counts of callers from part of a graph would mislead, and the time is up.
      const judgesPeers = input.depth === "deep" && !coverage.has("not reached in time");
      preview = {
        census: takeCensus(sizes),
        entryPoints: entries,
        coreFiles: coreFiles(graph, input.max_entries),
        parts: architecture(graph, entries),
        activity: activity?.changeSets.length
          ? summarizeActivity(activity, (file) => sizes.has(file), input.max_entries)
          : undefined,
        hotFunctions: input.depth === "deep" ? hotFunctions(graph, input.max_entries) : undefined,
        divergence: judgesPeers ? divergenceLines(graph, display) : undefined,
        unparsed: surplus.size,
      };
    }
    const cut =
      preview.unparsed > 0 &&
      `Partial: max_files left ${plural(preview.unparsed, "source file")} unparsed; raise it for the whole picture.`;
    const closing = [cut, ...coverage.closingLines()].filter((line) => typeof line === "string");
    const view = { preview, display, maxEntries: input.max_entries, closing };
    const budget = context.budget(input.budget);
    return input.output_format === "json" ? previewJson(view, coverage.counts(), budget) : renderPreview(view, budget);
  },
});

async function sizesOf(
  folder: Place,
  files: readonly string[],
  known: ReadonlyMap<string, FileRecord>,
  task: Task,
): Promise<Map<string, number>> {
  const pause = pacer(task);
  const sizes = new Map<string, number>();
  for (const file of files) {
    sizes.set(file, (known.get(file) ?? stampOf(`${folder.path}/${file}`))?.size ?? 0);
    const paused = pause();
    if (paused) {
      await paused;
    }
  }
  return sizes;
}
