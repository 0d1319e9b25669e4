/** `write_file` */

import { defineTool } from "../tool.ts";
import { editOptions, runEdit } from "./editing.ts";
import { content, path } from "./parameters.ts";

export const writeFile = defineTool({
  name: "write_file",
  description: "Create or overwrite a file, keeping its encoding and line endings.",
  effect: "destructive",
  isIdempotent: true,
  parameters: { path, content, ...editOptions },
  run: (input, context) => runEdit("write_file", input, { kind: "write", content: input.content }, context),
});
