import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema, ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { TOOLS } from "#tools/table";
import { EXECUTABLE, runCli } from "../support/executable.ts";
import { type Files, temporaryFolder } from "../support/project.ts";

const newClient = (capabilities = {}) => new Client({ name: "test", version: "1" }, { capabilities });

/** The executable on a free loopback port. Use it with `await using`. */
async function serve(files: Files, flags: string[] = [], variables = {}) {
  const root = temporaryFolder(files);
  const env = { ...process.env, PORT: "0", SCANWRIGHT_TOKEN: "", ...variables };
  const child = Bun.spawn([EXECUTABLE, "serve", "--http", "--root", root, ...flags], { env, stderr: "pipe" });
  const banner = Buffer.from((await child.stderr.getReader().read()).value!).toString();
  const url = banner.match(/http:\S+/)![0];
  const clients: Client[] = [];
  return {
    root,
    url,
    banner,
    child,
    async connect(client = newClient(), token = banner.match(/Bearer (\S+)/)?.[1]) {
      const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
      await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
      clients.push(client);
      const call = async (name: string, input: Record<string, unknown> = {}) => {
        const result = await client.callTool({ name, arguments: input });
        return `${result.isError ? "refused: " : ""}${(result.content as { text: string }[])[0]!.text}`;
      };
      return { client, call };
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(clients.map((client) => client.close()));
      child.kill();
      await child.exited;
    },
  };
}

test("twenty clients at once each get their own answers, and no edit is lost", async () => {
  const numbers = Array.from({ length: 20 }, (_, number) => number);
  const sources = Object.fromEntries(numbers.map((number) => [`m${number}.py`, `def only_${number}():\n    pass\n`]));
  await using server = await serve({ ...sources, "list.txt": numbers.map((number) => `[${number}] open\n`).join("") });
  const work = async (number: number) => {
    const { client, call } = await server.connect();
    expect((await client.listTools()).tools).toHaveLength(TOOLS.length);
    expect(await call("scan_file", { file_path: `m${number}.py` })).toContain(`only_${number} ()`);
    const edit = { path: "list.txt", old_string: `[${number}] open`, new_string: `[${number}] done` };
    expect(await call("edit_file", edit)).toContain("change_id=");
  };
  await Promise.all(numbers.map(work));
  expect(readFileSync(join(server.root, "list.txt"), "utf8")).toBe(numbers.map((n) => `[${n}] done\n`).join(""));
});

test("a client's root and delta memory are its own", async () => {
  await using server = await serve({ "top.py": "def top():\n    pass\n", "inner/a.txt": "a" });
  const [first, second] = [await server.connect(), await server.connect()];
  const delta = { file_path: "top.py", delta: true };
  expect(await first.call("scan_file", delta)).toContain("top ()");
  expect(await first.call("scan_file", delta)).not.toContain("top ()");
  expect(await second.call("scan_file", delta)).toContain("top ()");

  const top = { path: join(server.root, "top.py") };
  expect(await first.call("set_workspace_root", { path: "inner" })).not.toStartWith("refused");
  expect(await first.call("read_file", top)).toStartWith("refused");
  expect(await second.call("read_file", top)).toContain("def top");
});

test("the workspace is locked, whatever roots the client has", async () => {
  const outside = temporaryFolder({ "other.txt": "other" });
  await using server = await serve({});
  const client = newClient({ roots: {} });
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: Bun.pathToFileURL(outside).href }] }));
  const { call } = await server.connect(client);
  expect(await call("read_file", { path: join(outside, "other.txt") })).toStartWith("refused");
  expect(await call("allow_external_write", { path: outside })).toStartWith("refused");
  expect(await call("set_workspace_root", { path: outside })).toStartWith("refused");
  expect(await call("set_workspace_root", { path: "" })).toStartWith("refused");
});

test("a question reaches the person behind the client that asked", async () => {
  await using server = await serve({ "keep.txt": "keep" });
  const client = newClient({ elicitation: {} });
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: "decline" }));
  const { call } = await server.connect(client);
  const id = (await call("delete_file", { path: "keep.txt" })).match(/deletion_id=(\d+)/)![1];
  expect(await call("confirm_deletions", { deletion_id: id })).toContain("did not agree");
  expect(readFileSync(join(server.root, "keep.txt"), "utf8")).toBe("keep");
});

test("a given token is needed and never printed, and foreign requests get 403", async () => {
  await using server = await serve({}, ["--read-only"], { SCANWRIGHT_TOKEN: "from-the-environment" });
  expect(server.banner).toMatch(/^Serving .* at http:\/\/127\.0\.0\.1:\d+\/mcp\n$/);
  const authorization = "Bearer from-the-environment";
  const status = async (headers: Record<string, string>, path = "/mcp") =>
    (await fetch(new URL(path, server.url), { method: "POST", headers })).status;
  expect(await status({})).toBe(401);
  expect(await status({ authorization, origin: "http://other.test" })).toBe(403);
  expect(await status({ authorization, host: "other.test" })).toBe(403);
  expect(await status({ authorization }, "/")).toBe(404);
  const { client } = await server.connect(newClient(), "from-the-environment");
  expect((await client.listTools()).tools.every((tool) => tool.annotations?.readOnlyHint)).toBe(true);
});

test("with --no-token a client needs none, and the server stops cleanly while it is connected", async () => {
  await using server = await serve({}, ["--no-token"]);
  expect(await (await server.connect()).client.ping()).toEqual({});
  server.child.kill("SIGTERM");
  expect(await server.child.exited).toBe(0);
});

test.each([
  [["--http", "--port", "0"], "needs a root"],
  [["--http", "--root", ".", "--port", "70000"], "not a port"],
  [["--http", "--root", ".", "--port", "0", "--no-token", "--allow-host", "proxy.test"], "always needs a token"],
  [["--port", "0"], "without --http"],
])("serve %j is refused", (flags, cause) => {
  expect(runCli(temporaryFolder(), ["serve", ...flags])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
});
