import { z } from "zod";
import { Failure } from "#core/errors";
import { MAX_PARSE_BYTES } from "#core/limits";
import { languageOfPath } from "#languages/registry";
import { DeltaMemory, snapshotSymbols } from "#outline/delta";
import { factsIn } from "#outline/file-info";
import { answerFile, type FileQuestion } from "#outline/scan-file";
import type { Parsed } from "#parse/jobs";
import { GitHistory } from "#project/history";
import { decodeText } from "#text/decode";
import { readBytes } from "#workspace/read";
import { stampOf } from "#workspace/stamp";
import type { ToolContext } from "../context.ts";
import { budget, offset, outputFormat } from "../parameters.ts";
import { defineTool } from "../tool.ts";
import { budgetFor, delta, depth, display, focus, mode, outlineOptions } from "./parameters.ts";

export const scanFile = defineTool({
  name: "scan_file",
  description: "Outline a file: symbols, line ranges, condensed bodies. With focus, read symbols by name.",
  effect: "read-only",
  parameters: {
    file_path: z.string().describe("File"),
    focus,
    budget,
    depth,
    ...display,
    delta,
    mode,
    offset,
    output_format: outputFormat,
  },
  async run(input, context) {
    const place = context.locate(input.file_path, "file");
    const stamp = stampOf(place.path);
    const history = context.services.memory.get(GitHistory);
    const [{ text, parsed }, commits] = await Promise.all([
      read(place.path, context),
      history.commitsOfFile(place.path, context.task),
    ]);
    if (!stamp || parsed === "unreadable") {
      throw new Failure(
        "disk",
        `${place.display} cannot be read.`,
        "Check that it is a regular file, and its permissions.",
      );
    }
    const isJson = input.output_format === "json";
    const chosenMode = input.mode ?? "balanced";
    const isActive = commits !== undefined && (commits > 0 || chosenMode === "active");
    const needsRecency = isActive && !isJson && !input.focus && text !== "";
    const question: FileQuestion = {
      info: { file: place.display, size: stamp.size, modifiedMs: stamp.modifiedMs, mode: stamp.mode, commits, parsed },
      text,
      options: outlineOptions(input),
      focus: input.focus || undefined,
      budget: budgetFor(input, context),
      isJson,
      offset: input.offset,
      recency: needsRecency
        ? { mode: chosenMode, lines: await history.recentLines(place.path, text, context.task) }
        : undefined,
    };
    const changes =
      question.focus === undefined && input.offset === 0
        ? changesSinceLastScan(place.path, question, context)
        : undefined;
    return answerFile(input.delta ? { ...question, changes } : question);
  },
});

/** The facts come from the very text that the reply quotes, so the two cannot disagree. */
async function read(path: string, { services, task }: ToolContext): Promise<{ text: string; parsed: Parsed }> {
  if (languageOfPath(path)?.kind === "image") {
    const [record] = await services.facts.ofFiles([path], task);
    return { text: "", parsed: record?.parsed ?? "unreadable" };
  }
  const bytes = readBytes(path, MAX_PARSE_BYTES);
  const text = typeof bytes === "string" ? undefined : decodeText(bytes);
  if (text === undefined) {
    return { text: "", parsed: typeof bytes === "string" ? bytes : "binary" };
  }
  const [parsed = "unreadable"] = await services.facts.ofTexts([{ path, text }], task);
  return { text, parsed };
}

function changesSinceLastScan(
  path: string,
  { info, text }: FileQuestion,
  context: ToolContext,
): FileQuestion["changes"] {
  const facts = factsIn(info);
  if (!facts || facts.image) {
    return undefined;
  }
  const { snapshot, indexes } = snapshotSymbols(facts, text);
  const changes = context.connection.memory.get(DeltaMemory).update(["scan_file", path], snapshot);
  return changes && { ...changes, changed: new Set([...changes.changed].flatMap((name) => indexes.get(name) ?? [])) };
}
