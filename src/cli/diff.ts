/** `scanwright diff [REF] [FOLDER]` */

import { Command } from "commander";
import { toolNamed } from "#tools/table";
import { ToolFlags } from "./tool-flags.ts";

const EXAMPLES = `
Examples:
  scanwright diff                      uncommitted changes, untracked files too
  scanwright diff main...HEAD          what this branch has changed
  scanwright diff HEAD~3 src/ --json`;

export function diffCommand(): Command {
  const tool = toolNamed("scan_diff");
  const command = new Command("diff")
    .description("show changes by symbol, and what to look at")
    .argument("[ref]", "a revision to compare the working tree with, or a range A..B or A...B", "HEAD")
    .argument("[folder]", "only changes in this folder", ".");
  const flags = new ToolFlags(command, [tool], ["directory"]);
  return command
    .addHelpText("after", EXAMPLES)
    .action((ref: string, directory: string) => flags.run(tool, { ref, directory }));
}
