/** `scanwright search [WORDS...]` */

import { Command } from "commander";
import { toolNamed } from "#tools/table";
import { ToolFlags } from "./tool-flags.ts";

const EXAMPLES = `
The current folder is searched unless --directory names another.

Examples:
  scanwright search "where are passwords hashed"
  scanwright search --content-pattern csrf_exempt --directory src/
  scanwright search --name-pattern '^parse' --type-filter function --show-source`;

export function searchCommand(): Command {
  const tool = toolNamed("search_structures");
  const command = new Command("search")
    .description("find symbols by plain words, name or content")
    .argument("[words...]", "plain words, or a whole bug report");
  const flags = new ToolFlags(command, [tool], ["query"]);
  return command.addHelpText("after", EXAMPLES).action((words: string[]) => {
    return flags.run(tool, { directory: ".", ...(words.length > 0 ? { query: words.join(" ") } : {}) });
  });
}
