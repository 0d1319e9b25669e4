/** `delete_file` */

import { markForDeletion } from "#files/deletions";
import { renderMarked } from "#files/render";
import { defineTool } from "../tool.ts";
import { path } from "./parameters.ts";

export const deleteFile = defineTool({
  name: "delete_file",
  description: "Mark a file or folder for confirm_deletions.",
  effect: "destructive",
  parameters: { path },
  async run(input, context) {
    return renderMarked(
      await markForDeletion([input.path], context.caller("delete_file")),
      context.connection.workspace,
    );
  },
});
