/** `copy_file` */

import { changeSuffix } from "#edit/render";
import { renderTransfer } from "#files/render";
import { copy } from "#files/transfer";
import { defineTool } from "../tool.ts";
import { transferParameters } from "./parameters.ts";

export const copyFile = defineTool({
  name: "copy_file",
  description: "Copy a file or folder.",
  effect: "destructive",
  parameters: transferParameters,
  async run(input, context) {
    const transfer = await copy(input, context.caller("copy_file"), context.services.writer);
    context.noting(transfer.from);
    return `Copied ${renderTransfer(transfer)}.${changeSuffix(transfer.changeId)}`;
  },
});
