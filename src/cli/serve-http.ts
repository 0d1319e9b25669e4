/** `scanwright serve --http`: one set of services, and a locked connection for each client. */

import { Failure } from "#core/errors";
import { listenHttp } from "#mcp/http";
import { generateToken } from "#mcp/http-guard";
import { createServer } from "#mcp/server";
import { Services } from "#tools/context";
import type { Tool } from "#tools/tool";
import { findRoot } from "#workspace/find-root";
import { type CommonFlags, openConnection } from "./connect.ts";
import { harmless } from "./terminal.ts";

const DEFAULT_HOST = "127.0.0.1";
const DEFAULT_PORT = "8080";
const HIGHEST_PORT = 65535;

export interface HttpFlags {
  port?: string;
  host?: string;
  allowHost?: string[];
  /** `--no-token` makes it false. */
  token?: string | false;
}

/** Resolves when the process has been told to stop, and any change under way has finished. */
export async function serveHttp(
  flags: CommonFlags & HttpFlags,
  tools: readonly Tool[],
  maxOutput: number,
): Promise<void> {
  const locked = { ...flags, root: statedRoot(flags), lock: true };
  const givenToken = flags.token ?? (process.env.SCANWRIGHT_TOKEN || undefined);
  const token = givenToken ?? generateToken();
  const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  const services = new Services({ usesCache: flags.cache });
  try {
    await using service = listenHttp({
      host: flags.host ?? DEFAULT_HOST,
      port: portNumber(flags.port ?? (process.env.PORT || DEFAULT_PORT)),
      allowedHosts: flags.allowHost ?? [],
      token,
      createServer: async () => createServer(await openConnection(services, locked, maxOutput, "client"), tools),
    });
    const tokenLine = givenToken === undefined ? `Authorization: Bearer ${token}\n` : "";
    process.stderr.write(harmless(`Serving ${locked.root} at ${service.url}\n${tokenLine}`));
    await stopped;
  } finally {
    await services.writer.idle();
    services.close();
  }
}

/** Neither the current folder nor a client may choose what is served over a network. */
function statedRoot(flags: CommonFlags): string {
  const { roots, isFinal } = findRoot({ flag: flags.root, env: process.env, cwd: process.cwd() });
  if (!isFinal || roots[0] === undefined) {
    throw new Failure(
      "bad-argument",
      "--http needs a root, the only folder that clients can reach.",
      "Add --root FOLDER.",
    );
  }
  return roots[0];
}

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > HIGHEST_PORT) {
    throw new Failure(
      "bad-argument",
      `"${text}" is not a port.`,
      `Give --port or PORT a number up to ${HIGHEST_PORT}.`,
    );
  }
  return Number(text);
}
