/** `read_file` */

import { z } from "zod";
import { estimateTokens } from "#core/tokens";
import { readWindow } from "#files/read";
import { renderWindow } from "#files/render";
import { defineTool } from "../tool.ts";
import { encoding, path } from "./parameters.ts";

/** For the header and the closing lines. */
const FRAME_TOKENS = 120;

export const readFile = defineTool({
  name: "read_file",
  description: "Read lines of a file of any size or encoding.",
  effect: "read-only",
  parameters: {
    path,
    offset: z.int().default(1).describe("First line; negative: from end"),
    limit: z.int().min(1).optional().describe("Max lines"),
    line_numbers: z.boolean().default(true).describe("Number lines"),
    encoding,
  },
  async run(input, context) {
    const place = context.locate(input.path, "file");
    const budget = context.budget() - FRAME_TOKENS - estimateTokens(place.display);
    const { offset, limit, line_numbers: hasNumbers } = input;
    const window = await readWindow(
      place,
      { offset, limit, encoding: input.encoding, hasNumbers, budget },
      context.task,
    );
    return renderWindow(place.display, window);
  },
});
