import { expect, test } from "bun:test";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { HTTP_LIMITS, listenHttp } from "#mcp/http";
import type { SessionLimits } from "#mcp/http-sessions";

const INITIALIZE = {
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } },
};

/** Its one tool never answers. `closed` holds a promise for the end of each server that was made. */
function start(limits: Partial<SessionLimits> = {}, port = 0) {
  const closed: Promise<void>[] = [];
  const createServer = async () => {
    const server = new Server({ name: "test", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler(CallToolRequestSchema, () => new Promise(() => {}));
    closed.push(new Promise((resolve) => Object.assign(server, { onclose: resolve })));
    return server;
  };
  const access = { host: "127.0.0.1", allowedHosts: [], token: false as const };
  const service = listenHttp({ ...access, port, createServer, limits: { ...HTTP_LIMITS, ...limits } });
  const request = (session: string | undefined, init: RequestInit) => {
    const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
    return fetch(service.url, { ...init, headers: session ? { ...headers, "mcp-session-id": session } : headers });
  };
  const post = (session: string | undefined, message: object) =>
    request(session, { method: "POST", body: JSON.stringify({ jsonrpc: "2.0", ...message }) });
  return {
    ...service,
    closed,
    request,
    post,
    async open() {
      const response = await post(undefined, INITIALIZE);
      await response.text();
      return response.headers.get("mcp-session-id")!;
    },
    async ping(session: string) {
      const response = await post(session, { id: "ping", method: "ping" });
      await response.text();
      return response.status;
    },
    async listen(session: string) {
      const hangUp = new AbortController();
      const response = await request(session, { signal: hangUp.signal });
      return { response, hangUp: () => hangUp.abort() };
    },
  };
}

test("an idle session is dropped, but not while its client listens", async () => {
  await using http = start({ idleMilliseconds: 1000 });
  const listening = await http.open();
  const stream = await http.listen(listening);
  const idle = await http.open();
  await http.closed[1];
  expect([await http.ping(idle), await http.ping(listening)]).toEqual([404, 200]);
  stream.hangUp();
  await http.closed[0];
  expect(await http.ping(listening)).toBe(404);
});

test("a session ends when its client says so", async () => {
  await using http = start();
  const session = await http.open();
  expect((await http.request(session, { method: "DELETE" })).status).toBe(200);
  await http.closed[0];
  expect(await http.ping(session)).toBe(404);
});

test("at the limit the longest idle session makes room, and connected ones never do", async () => {
  await using http = start({ maxSessions: 2 });
  const [first, second] = [await http.open(), await http.open()];
  await http.ping(first);
  const third = await http.open();
  expect([await http.ping(first), await http.ping(second), await http.ping(third)]).toEqual([200, 404, 200]);
  const streams = [await http.listen(first), await http.listen(third)];
  expect(streams.map(({ response }) => response.status)).toEqual([200, 200]);
  expect((await http.post(undefined, INITIALIZE)).status).toBe(503);
});

test("a request without a session is refused and leaves nothing behind", async () => {
  await using http = start();
  expect((await http.post(undefined, { id: 1, method: "server/discover" })).status).toBe(400);
  expect((await http.request(undefined, { method: "POST", body: "{" })).status).toBe(400);
  expect(await Promise.all(http.closed)).toHaveLength(2);
});

test("a body over the limit is refused, with or without a stated length", async () => {
  await using http = start({ maxBodyBytes: 1000 });
  const session = await http.open();
  const body = JSON.stringify({ jsonrpc: "2.0", id: 2, method: "ping", params: { padding: "x".repeat(1000) } });
  const chunks = async function* () {
    yield body.slice(0, 500);
    yield body.slice(500);
  };
  expect((await http.request(session, { method: "POST", body })).status).toBe(413);
  expect((await http.request(session, { method: "POST", body: chunks() as any })).status).toBe(413);
  expect(await http.ping(session)).toBe(200);
});

test("cancelling a call ends its stream", async () => {
  await using http = start();
  const session = await http.open();
  const call = await http.post(session, { id: 7, method: "tools/call", params: { name: "wait" } });
  await http.post(session, { method: "notifications/cancelled", params: { requestId: 7 } });
  expect(await call.text()).not.toContain("data:");
});

test("a port in use is named, not shared", async () => {
  await using http = start();
  expect(() => start({}, Number(new URL(http.url).port))).toThrow("it is in use");
});
