import { z } from "zod";
import { Coverage } from "#core/coverage";
import { fitJson } from "#core/paging";
import { estimateTokens } from "#core/tokens";
import { clip, plural } from "#core/wording";
import { type Changes, DeltaMemory, MAX_REMOVED_LENGTH, UNCHANGED } from "#outline/delta";
import type { FileInfo } from "#outline/file-info";
import { buildFolderTree } from "#outline/folder-tree";
import { FULL_HEADER } from "#outline/header";
import { renderFolder } from "#outline/render-folder";
import { boundedFileJson } from "#outline/scan-file";
import { noteGap } from "#project/coverage";
import { GitHistory } from "#project/history";
import { healthJson, healthLines } from "#review/health/render";
import { pathsBelow } from "#workspace/paths";
import { displayBelow } from "#workspace/workspace";
import { budget, directory, offset, outputFormat, respectGitignore } from "../parameters.ts";
import { codeHealth } from "../review/health.ts";
import { defineTool } from "../tool.ts";
import { walkFolder } from "../walk-folder.ts";
import { budgetFor, delta, depth, mode } from "./parameters.ts";

/** Room in a JSON reply for the keys around its one file. */
const ENVELOPE_TOKENS = 60;
/** The most of the budget that goes to code health. */
const HEALTH_SHARE = 0.12;

export const scanDirectory = defineTool({
  name: "scan_directory",
  description: "A folder's files with their top-level names and gists, then code health.",
  effect: "read-only",
  parameters: {
    directory,
    pattern: z.string().optional().describe("Glob, as **/*.{js,ts}"),
    max_files: z.int().min(1).optional().describe("Limit"),
    respect_gitignore: respectGitignore,
    exclude_patterns: z.array(z.string()).optional().describe("Gitignore syntax"),
    budget,
    delta,
    mode,
    depth,
    offset,
    output_format: outputFormat,
  },
  async run(input, context) {
    const folder = context.locate(input.directory, "folder");
    const coverage = new Coverage();
    const options = {
      pattern: input.pattern,
      respectGitignore: input.respect_gitignore,
      exclude: input.exclude_patterns,
    };
    const found = (await walkFolder(context, folder, options, coverage)).files;
    const isJson = input.output_format === "json";
    const start = isJson ? 0 : input.offset;
    const end = Math.min(found.length, input.offset + (input.max_files ?? found.length));
    const paths = found.slice(start, end);
    const [records, activity] = await Promise.all([
      context.services.facts.ofFiles(pathsBelow(folder.path, paths), context.task),
      context.services.memory.get(GitHistory).activity(folder.path, context.task),
    ]);
    const all = records.map((record, position): FileInfo => {
      const file = paths[position] ?? "";
      noteGap(coverage, record.parsed, displayBelow(folder, file));
      return { ...record, file, commits: activity?.commits.get(file) };
    });

    const snapshot = new Map(records.map(({ version }, position) => [paths[position] ?? "", version]));
    const question = ["scan_directory", folder.path, options, input.max_files];
    const compared =
      input.offset === 0 ? context.connection.memory.get(DeltaMemory).update(question, snapshot) : undefined;
    const changes = input.delta ? compared : undefined;
    const files = changes ? all.filter(({ file }) => changes.changed.has(file)) : all;
    const tokens = budgetFor(input, context);
    const facts = new Map(all.flatMap(({ file, parsed }) => (typeof parsed === "string" ? [] : [[file, parsed]])));
    const isWhole = !input.pattern && !input.exclude_patterns?.length && paths.length === found.length;
    const hasHealth = input.offset === 0 && files.length > 0;
    const health = hasHealth ? await codeHealth(context, { folder, files: paths, facts, isWhole }) : undefined;
    const display = (path: string): string => displayBelow(folder, path);

    if (isJson) {
      const findings = health && healthJson(health, tokens * HEALTH_SHARE);
      const room = tokens - ENVELOPE_TOKENS - estimateTokens(JSON.stringify(findings ?? ""));
      const objects = new Map<FileInfo, unknown>();
      const objectOf = (info: FileInfo): unknown =>
        objects.getOrInsertComputed(info, () => boundedFileJson(info, { ...FULL_HEADER, condense: true }, room));
      const page = {
        total: changes ? files.length : found.length,
        offset: input.offset,
        maxItems: input.max_files,
        budget: tokens,
      };
      return fitJson(page, (last) => ({
        files: files.slice(input.offset, last).map(objectOf),
        delta: changes && true,
        removed: changes?.removed.length ? changes.removed : undefined,
        health: findings,
        skipped: coverage.counts(),
      }));
    }
    const closing = [
      ...(health ? healthLines(health, display, tokens * HEALTH_SHARE) : []),
      found.length === 0 && "No files match.",
      end < found.length && `max_files left out ${plural(found.length - end, "file")}; continue with offset=${end}.`,
      coverage.closingLine(),
    ].filter((line) => typeof line === "string");
    const root = buildFolderTree(files, input.mode ?? "balanced");
    if (changes && files.length === 0) {
      return [...describeChanges(changes), ...closing].join("\n");
    }
    const opening = changes ? describeChanges(changes) : [];
    return renderFolder({ root, display, opening, closing }, tokens);
  },
});

function describeChanges({ changed, removed }: Changes): string[] {
  if (changed.size === 0 && removed.length === 0) {
    return [UNCHANGED];
  }
  const gone =
    removed.length > 0 ? [clip(`Removed (${removed.length}): ${removed.join(", ")}`, MAX_REMOVED_LENGTH)] : [];
  return [`${plural(changed.size, "file")} new or changed since the last scan.`, ...gone];
}
