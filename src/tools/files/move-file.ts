/** `move_file` */

import { changeSuffix } from "#edit/render";
import { renderTransfer } from "#files/render";
import { move } from "#files/transfer";
import { defineTool } from "../tool.ts";
import { transferParameters } from "./parameters.ts";

export const moveFile = defineTool({
  name: "move_file",
  description: "Move or rename a file or folder.",
  effect: "destructive",
  parameters: transferParameters,
  async run(input, context) {
    const transfer = await move(input, context.caller("move_file"), context.services.writer);
    return `Moved ${renderTransfer(transfer)}.${changeSuffix(transfer.changeId)}`;
  },
});
