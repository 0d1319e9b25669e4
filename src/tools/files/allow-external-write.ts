/** `allow_external_write` */

import { grantWrite } from "#files/roots";
import { defineTool } from "../tool.ts";
import { path } from "./parameters.ts";

export const allowExternalWrite = defineTool({
  name: "allow_external_write",
  description: "Allow one change outside the workspace.",
  effect: "additive",
  isIdempotent: true,
  parameters: { path },
  async run(input, context) {
    const target = await grantWrite(input.path, context.connection.workspace, (question) => context.consent(question));
    return target.isOutside
      ? `This connection may make one change to ${target.path} or below it.`
      : `No grant is needed: the sandbox already allows ${target.display}.`;
  },
});
