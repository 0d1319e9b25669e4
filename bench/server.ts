/** A connection to the compiled executable, as a client would make it. Run `npm run build` first. */

import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const EXECUTABLE = join(import.meta.dir, "../dist/scanwright");
const TIMEOUT_MS = 300_000;

export interface Reply {
  text: string;
  isError: boolean;
}

export interface Server extends AsyncDisposable {
  call(tool: string, input: Record<string, unknown>): Promise<Reply>;
}

export async function serve(root: string, flags: readonly string[] = []): Promise<Server> {
  const client = new Client({ name: "bench", version: "1" });
  const args = ["serve", "--root", root, ...flags];
  const env = process.env as Record<string, string>;
  await client.connect(new StdioClientTransport({ command: EXECUTABLE, args, cwd: root, env }));
  return {
    call: async (name, input) => {
      const result = await client.callTool({ name, arguments: input }, undefined, { timeout: TIMEOUT_MS });
      const [block] = result.content as { text: string }[];
      return { text: block?.text ?? "", isError: result.isError === true };
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}
