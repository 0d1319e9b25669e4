/** `scanwright serve` */

import { Command, InvalidArgumentError } from "commander";
import { DEFAULT_MAX_OUTPUT_TOKENS } from "#core/limits";
import { selectTools } from "#tools/presets";
import { addCommonFlags, type CommonFlags, withConnection } from "./connect.ts";

interface ServeFlags extends CommonFlags {
  maxOutput: number;
  tools?: string;
}

export function serveCommand(): Command {
  return addCommonFlags(new Command("serve"))
    .description("run the MCP server on standard input and output")
    .option(
      "--max-output <tokens>",
      "the most tokens in a reply; 0 lifts the cap",
      wholeNumber,
      DEFAULT_MAX_OUTPUT_TOKENS,
    )
    .option("--tools <names>", "offer only these tools or presets (scan, files, core), separated by commas")
    .option("--read-only", "offer no tool that writes")
    .addHelpText("after", "\nExample:\n  scanwright serve --root ~/project")
    .action(async (flags: ServeFlags) => {
      const tools = selectTools(flags.tools, flags.readOnly === true);
      const { serveStdio } = await import("#mcp/stdio");
      const maxOutput = flags.maxOutput || Number.POSITIVE_INFINITY;
      await withConnection(flags, maxOutput, (connection) => serveStdio(connection, tools), "client");
    });
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) {
    throw new InvalidArgumentError("It takes a whole number.");
  }
  return Number(text);
}
