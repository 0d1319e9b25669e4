/** `detect_encoding` */

import { measureFile } from "#files/read";
import { renderEncoding } from "#files/render";
import { defineTool } from "../tool.ts";
import { path } from "./parameters.ts";

export const detectEncoding = defineTool({
  name: "detect_encoding",
  description: "Encoding, BOM and line ending.",
  effect: "read-only",
  parameters: { path },
  async run(input, context) {
    const place = context.locate(input.path, "file");
    return renderEncoding(place.display, await measureFile(place, context.task));
  },
});
