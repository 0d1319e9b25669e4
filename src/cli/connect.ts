/** The flags that every command shares, and the connection that they describe. */

import type { Command } from "commander";
import { Connection, Services } from "#tools/context";
import { Workspace } from "#workspace/workspace";

export interface CommonFlags {
  root?: string;
}

export function addCommonFlags(command: Command): Command {
  return command.option("--root <folder>", "the workspace");
}

/** Runs `work` on a connection, and ends the worker processes afterwards. */
export async function withConnection<Result>(
  flags: CommonFlags,
  maxOutput: number,
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  const services = new Services();
  try {
    return await work(new Connection({ services, workspace: new Workspace(flags.root ?? process.cwd()), maxOutput }));
  } finally {
    services.close();
  }
}
