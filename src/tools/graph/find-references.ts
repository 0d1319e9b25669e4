import { z } from "zod";
import { Coverage } from "#core/coverage";
import { Failure } from "#core/errors";
import { fitJson, fitText } from "#core/paging";
import { formatRange, plural } from "#core/wording";
import type { Graph } from "#graph/graph";
import {
  type Found,
  findCallees,
  findCallers,
  findImplementations,
  findImporters,
  unlistedCallees,
} from "#graph/references";
import { calleeLines, definitionJson, referenceJson, referenceLines, tally } from "#graph/render";
import { type Naming, selectDefinition, unitFor } from "#graph/select";
import { directory, offset, outputFormat } from "../parameters.ts";
import { noteStudyGaps, studyFolder } from "../study-folder.ts";
import { defineTool } from "../tool.ts";
import { walkFolder } from "../walk-folder.ts";
import { namingFor, printingFor } from "./spelling.ts";

const DEFAULT_TEXT_RESULTS = 100;
const DIRECTIONS = ["callers", "callees", "implementations", "importers"] as const;

interface Answer {
  subject: string;
  definition: Record<string, unknown>;
  results: Found[];
  note?: string;
  family?: string;
}

export const findReferences = defineTool({
  name: "find_references",
  description: "Who calls, implements or imports a symbol, or what it calls. Resolved by scope and type; tests marked.",
  effect: "read-only",
  parameters: {
    directory,
    symbol: z.string().min(1).describe("name, A.b, path:A.b, path:line; importers: path"),
    direction: z.enum(DIRECTIONS).default("callers").describe("Relation"),
    depth: z.int().min(1).default(1).describe("Steps"),
    max_results: z.int().min(1).optional().describe("Limit"),
    offset,
    output_format: outputFormat,
  },
  async run(input, context) {
    const folder = context.locate(input.directory, "folder");
    const coverage = new Coverage();
    const { files } = await walkFolder(context, folder, {}, coverage);
    const study = await studyFolder(context, folder, files);
    const { graph } = study;
    const naming = namingFor(graph, folder, context);
    if (study.records.values().some(({ parsed }) => parsed === "not reached in time")) {
      // Without this, a definition that was not reached would seem not to exist.
      naming.whenMissing = "Not every file has been read yet. Call again; the work is kept.";
    }
    const { subject, definition, results, note, family } = answer(
      graph,
      input.symbol.trim(),
      input.direction,
      input.depth,
      naming,
    );
    noteStudyGaps(study, folder, coverage, family);
    const budget = context.budget();
    if (input.output_format === "json") {
      return fitJson({ total: results.length, offset: input.offset, maxItems: input.max_results, budget }, (end) => ({
        definition,
        references: results.slice(input.offset, end).map(referenceJson),
        skipped: coverage.counts(),
      }));
    }
    const printing = printingFor(folder);
    const page = results.slice(input.offset, input.offset + (input.max_results ?? DEFAULT_TEXT_RESULTS));
    return fitText(page.length, budget, (count) => {
      const shown = page.slice(0, count);
      const end = input.offset + count;
      const lines = [
        `${subject}: ${input.direction}: ${results.length > 0 ? tally(results) : "none"}`,
        ...(input.direction === "callees"
          ? calleeLines(shown, printing)
          : referenceLines(shown, printing, input.direction === "importers")),
        end < results.length && `${results.length - end} more; continue with offset=${end}.`,
        note,
        ...coverage.closingLines(),
      ];
      return lines.filter(Boolean).join("\n");
    });
  },
});

function answer(
  graph: Graph,
  symbol: string,
  direction: (typeof DIRECTIONS)[number],
  depth: number,
  naming: Naming,
): Answer {
  if (direction === "importers") {
    const file = naming.fileNamed(symbol);
    if (file === undefined) {
      throw new Failure(
        "not-found",
        `There is no file or folder ${symbol} in this folder.`,
        "For importers, symbol is a path.",
      );
    }
    const below = graph.units.filter((unit) => unit.file.startsWith(`${file}/`));
    const results = findImporters(graph, below.length > 0 ? below : [unitFor(graph, file, naming)], depth);
    return { subject: naming.display(file), definition: { file, line: 1, name: file.split("/").at(-1) }, results };
  }
  const found = selectDefinition(graph, symbol, naming);
  const subject = `${found.qualifiedName} (${naming.display(found.unit.file)}:${formatRange(found.symbol.startLine, found.symbol.endLine)})`;
  const finders = { callers: findCallers, callees: findCallees, implementations: findImplementations };
  const unlisted = direction === "callees" ? unlistedCallees(graph, found) : 0;
  const note =
    unlisted > 0
      ? `Not listed: ${plural(unlisted, "call")} on receivers of unknown type, with many namesakes.`
      : undefined;
  return {
    subject,
    definition: definitionJson(found),
    results: finders[direction](graph, found, depth),
    note,
    family: found.unit.rules.family,
  };
}
