/** Drives the compiled executable, as a user or a client would. */

import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export const EXECUTABLE = join(import.meta.dir, "../../dist/scanwright");

export function runCli(cwd: string, words: string[], env: Record<string, string | undefined> = process.env) {
  const done = Bun.spawnSync([EXECUTABLE, ...words], { cwd, env });
  return { code: done.exitCode, stdout: done.stdout.toString(), stderr: done.stderr.toString() };
}

/** Use it with `await using`, so that the server ends with the test. */
export async function connect(
  cwd: string,
  flags: string[] = [],
  client = new Client({ name: "test", version: "1" }),
  command = EXECUTABLE,
) {
  const env = process.env as Record<string, string>;
  const transport = new StdioClientTransport({ command, args: ["serve", ...flags], cwd, env });
  await client.connect(transport);
  return {
    client,
    pid: transport.pid!,
    async call(name: string, input: Record<string, unknown> = {}) {
      const result = await client.callTool({ name, arguments: input });
      return { text: (result.content as { text: string }[])[0]!.text, isError: result.isError === true };
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}
