/** `get_file_info` */

import { pathInfo } from "#files/info";
import { renderInfo } from "#files/render";
import { defineTool } from "../tool.ts";
import { path } from "./parameters.ts";

export const getFileInfo = defineTool({
  name: "get_file_info",
  description: "Size, times, permissions, link target.",
  effect: "read-only",
  parameters: { path },
  async run(input, context) {
    const { workspace } = context.connection;
    const target = context.noting(workspace.resolve(input.path, "kept"));
    return renderInfo(target.display, pathInfo(target, workspace));
  },
});
