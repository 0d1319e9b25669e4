/** `scanwright scan PATH` */

import { statSync } from "node:fs";
import { Command } from "commander";
import { toolNamed } from "#tools/table";
import { ToolFlags } from "./tool-flags.ts";

const EXAMPLES = `
Examples:
  scanwright scan src/ --budget 1500
  scanwright scan src/cart.py
  scanwright scan src/cart.py --focus Cart.total`;

export function scanCommand(): Command {
  const [fileTool, folderTool] = [toolNamed("scan_file"), toolNamed("scan_directory")];
  const command = new Command("scan")
    .description("outline a file or a folder")
    .argument("[path]", "file or folder", ".");
  const flags = new ToolFlags(command, [fileTool, folderTool], ["file_path", "directory", "delta"]);
  return command.addHelpText("after", EXAMPLES).action((path: string) => {
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    return isFolder ? flags.run(folderTool, { directory: path }) : flags.run(fileTool, { file_path: path });
  });
}
