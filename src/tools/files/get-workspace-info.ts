/** `get_workspace_info` */

import { renderWorkspace } from "#files/render";
import { defineTool } from "../tool.ts";

export const getWorkspaceInfo = defineTool({
  name: "get_workspace_info",
  description: "The root, its origin and open grants.",
  effect: "read-only",
  parameters: {},
  run: async (_input, context) => renderWorkspace(context.connection.workspace),
});
