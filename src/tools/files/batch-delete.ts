/** `batch_delete` */

import { markForDeletion } from "#files/deletions";
import { renderMarked } from "#files/render";
import { defineTool } from "../tool.ts";
import { paths } from "./parameters.ts";

export const batchDelete = defineTool({
  name: "batch_delete",
  description: "Mark several paths for confirm_deletions.",
  effect: "destructive",
  parameters: { paths },
  async run(input, context) {
    return renderMarked(
      await markForDeletion(input.paths, context.caller("batch_delete")),
      context.connection.workspace,
    );
  },
});
