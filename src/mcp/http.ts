/** Serves many clients over Streamable HTTP. */

import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { errorCode, errorMessage, Failure } from "#core/errors";
import { type Access, errorResponse, Guard, urlHost } from "./http-guard.ts";
import { type SessionLimits, Sessions } from "./http-sessions.ts";

const ENDPOINT = "/mcp";

/** Longer than the pause between the SDK's keep-alive comments, so only a silent socket is closed. */
const SOCKET_IDLE_SECONDS = 60;

export const HTTP_LIMITS: SessionLimits = {
  maxSessions: 256,
  maxBodyBytes: 32 * 1024 * 1024,
  idleMilliseconds: 30 * 60 * 1000,
};

export interface HttpOptions extends Access {
  /** 0 takes any free one. */
  port: number;
  /** Called for each client, so that no two share a connection's state. */
  createServer(): Promise<Server>;
  limits?: SessionLimits;
}

export interface HttpService extends AsyncDisposable {
  url: string;
}

export function listenHttp(options: HttpOptions): HttpService {
  const { limits = HTTP_LIMITS } = options;
  const guard = new Guard(options);
  const sessions = new Sessions(options.createServer, limits);
  const listener = listen(options, limits, (request) => {
    const refusal = guard.refusal(request.headers);
    if (refusal) {
      return refusal;
    }
    return URL.parse(request.url)?.pathname === ENDPOINT
      ? sessions.handle(request)
      : errorResponse(404, `The MCP endpoint is ${ENDPOINT}.`);
  });
  return {
    url: `http://${urlHost(options.host)}:${listener.port}${ENDPOINT}`,
    async [Symbol.asyncDispose]() {
      await sessions.close();
      await listener.stop(true);
    },
  };
}

function listen(
  { host, port }: HttpOptions,
  limits: SessionLimits,
  fetch: (request: Request) => Response | Promise<Response>,
): Bun.Server<undefined> {
  try {
    return Bun.serve({
      hostname: host,
      port,
      fetch,
      error: (error) => errorResponse(500, error.message),
      idleTimeout: SOCKET_IDLE_SECONDS,
      maxRequestBodySize: limits.maxBodyBytes,
      // In development Bun answers an exception with a page of source code; outside it, it shares a busy port.
      development: false,
      reusePort: false,
    });
  } catch (error) {
    const reason = errorCode(error) === "EADDRINUSE" ? "it is in use" : errorMessage(error);
    throw new Failure(
      "bad-argument",
      `Cannot listen on port ${port} of ${host}: ${reason}.`,
      "Check --port and --host.",
    );
  }
}
