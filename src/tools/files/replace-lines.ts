/** `replace_lines` */

import { z } from "zod";
import type { Change } from "#edit/requests";
import { defineTool } from "../tool.ts";
import { editOptions, runEdit } from "./editing.ts";
import { path } from "./parameters.ts";

export const lineParameters = {
  start_line: z.int().min(1).describe("First"),
  end_line: z.int().min(1).describe("Last"),
  new_content: z.string().describe("Empty removes"),
};

export function lineChange(input: z.output<z.ZodObject<typeof lineParameters>>): Change {
  return { kind: "lines", startLine: input.start_line, endLine: input.end_line, content: input.new_content };
}

export const replaceLines = defineTool({
  name: "replace_lines",
  description: "Replace a range of lines.",
  effect: "destructive",
  parameters: { path, ...lineParameters, ...editOptions },
  run: (input, context) => runEdit("replace_lines", input, lineChange(input), context),
});
