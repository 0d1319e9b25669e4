/** `scanwright preview DIR` */

import { Command, Option } from "commander";
import { mermaidOf } from "#preview/render";
import { toolNamed } from "#tools/table";
import { ToolFlags } from "./tool-flags.ts";

const EXAMPLES = `
Examples:
  scanwright preview .
  scanwright preview src --depth quick
  scanwright preview . --format mermaid > folders.mmd`;

export function previewCommand(): Command {
  const tool = toolNamed("preview_directory");
  const command = new Command("preview")
    .description("show a project's entry points, core files, architecture and hot functions")
    .argument("[folder]", "the project", ".")
    .addOption(
      new Option("--format <format>", "mermaid draws the dependencies between folders").choices([
        "text",
        "json",
        "mermaid",
      ]),
    );
  const flags = new ToolFlags(command, [tool], ["directory"]);
  return command.addHelpText("after", EXAMPLES).action((directory: string, { format }: { format?: string }) => {
    if (format !== "mermaid") {
      return flags.run(tool, { directory, output_format: format === "json" ? "json" : undefined });
    }
    const input = { directory, depth: "normal", output_format: "json", budget: Number.MAX_SAFE_INTEGER };
    return flags.run(tool, input, (text) => mermaidOf(JSON.parse(text).architecture ?? []));
  });
}
