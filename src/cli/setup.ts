/** `scanwright setup CLIENT` */

import { Argument, Command } from "commander";
import { CLIENTS, type ClientName } from "./setup/clients.ts";
import type { SetupFlags } from "./setup/configure.ts";

const EXAMPLES = `
Examples:
  scanwright setup claude-code
  scanwright setup cursor --write
  scanwright setup cursor --write --file ~/.cursor/mcp.json
  scanwright setup claude-desktop --write --root ~/project`;

export function setupCommand(): Command {
  return new Command("setup")
    .description("print or write an MCP client's configuration")
    .addArgument(new Argument("<client>", "the client").choices(Object.keys(CLIENTS)))
    .option("--write", "merge it into the client's file, keeping all else")
    .option("--root <folder>", "the project, and the server's fixed workspace")
    .option("--file <path>", "another configuration file than the client's usual one")
    .addHelpText("after", EXAMPLES)
    .action(async (name: ClientName, flags: SetupFlags) => {
      const { configure } = await import("./setup/configure.ts");
      await configure(CLIENTS[name], flags);
    });
}
