import { z } from "zod";
import { plural } from "#core/wording";
import { missHints } from "#search/hints";
import { SymbolFilter } from "#search/structures/filter";
import { type Found, findContent, findSymbols } from "#search/structures/find";
import { Quoter } from "#search/structures/quoter";
import { type ResultsView, renderResults, resultsJson } from "#search/structures/render";
import { Pattern } from "#text/pattern/pattern";
import { budget, offset, outputFormat } from "../parameters.ts";
import { defineTool } from "../tool.ts";
import { ignoredNote, searchScope, type WalkedScope } from "./scope.ts";

export const searchStructures = defineTool({
  name: "search_structures",
  description: "Find symbols by plain words, name or content; hits come grouped by symbol. Filters combine.",
  effect: "read-only",
  parameters: {
    directory: z.string().describe("Folder or file"),
    content_pattern: z.string().optional().describe("RE2, any case"),
    name_pattern: z.string().optional().describe("RE2"),
    type_filter: z.string().optional().describe("As class, function, method"),
    has_decorator: z.string().optional().describe("RE2"),
    min_complexity: z.int().min(0).optional().describe("Min lines"),
    pattern: z.string().optional().describe("File glob"),
    show_source: z.boolean().default(false).describe("Add bodies"),
    max_results: z.int().min(1).optional().describe("Limit"),
    offset,
    budget,
    output_format: outputFormat,
  },
  async run(input, context) {
    const place = context.locate(input.directory, "any");
    const filter = new SymbolFilter({
      types: input.type_filter,
      name: input.name_pattern,
      decorator: input.has_decorator,
      minLines: input.min_complexity,
    });
    const source = input.content_pattern;
    const content = source ? new Pattern({ source, isRegex: true, ignoreCase: true }, "content_pattern") : undefined;
    const scope = await searchScope(context, place, input.pattern);
    const found = await (content ? findContent(scope, content, filter) : findSymbols(scope, filter));
    const view: ResultsView = {
      results: found.results,
      quoter: new Quoter(scope, content),
      display: scope.display,
      offset: input.offset,
      maxResults: input.max_results ?? Number.POSITIVE_INFINITY,
      showsSource: input.show_source,
      isRanked: false,
      skeleton: [],
      closing: [scope.coverage.closingLine() ?? []].flat(),
    };
    const tokens = context.budget(input.budget);
    if (input.output_format === "json") {
      return resultsJson(view, { skipped: scope.coverage.counts() }, tokens);
    }
    if (found.results.length === 0) {
      return [explainMiss(scope, found, filter, content), ...view.closing].join("\n");
    }
    return renderResults(view, tokens);
  },
});

function explainMiss(scope: WalkedScope, found: Found, filter: SymbolFilter, content: Pattern | undefined): string {
  const verdict = scope.coverage.isComplete
    ? `No matches in ${plural(scope.files.length, "file")}.`
    : "Nothing found in the part that was searched.";
  const types = new Set<string>([...found.facts.values()].flatMap(({ symbols }) => symbols.map(({ type }) => type)));
  const lacksType = types.size > 0 && [...filter.types].some((type) => !types.has(type));
  const typeHint = lacksType ? [`The types here are: ${[...types].sort().join(", ")}.`] : [];
  const patternHints = [content, filter.name].flatMap((pattern) => (pattern ? missHints(pattern.spec) : []));
  return [verdict, ...typeHint, ...patternHints, ...ignoredNote(scope)].join(" ");
}
