/** `append_to_file` */

import { defineTool } from "../tool.ts";
import { editOptions, runEdit } from "./editing.ts";
import { content, path } from "./parameters.ts";

export const appendToFile = defineTool({
  name: "append_to_file",
  description: "Add text to a file's end.",
  effect: "additive",
  parameters: { path, content, ...editOptions },
  run: (input, context) => runEdit("append_to_file", input, { kind: "append", content: input.content }, context),
});
