/**
 * `bun bench/load.ts scale [TREE]`: a very large tree, with progress, cancelling, and a small call meanwhile.
 * `bun bench/load.ts soak`: 5,000 mixed calls with edits, and the memory along the way.
 * Linux only. Run `npm run build` first.
 */

import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TimedServer } from "#cli/bench/server";
import { corpusTree } from "./corpus.ts";

const COMMAND = [join(import.meta.dir, "../dist/scanwright")];
const PREVIEW = { directory: ".", max_files: 1_000_000 };
const SMALL_CALL = { content: "def f(): pass\n", filename: "a.py" };
const SOAK_CALLS = 5000;
const TICKS_PER_SECOND = 100;
const IDLE_SECONDS = 2;

function cpuSeconds(server: TimedServer): number {
  const times = server
    .processIds()
    .flatMap((id) => readFileSync(`/proc/${id}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11, 13) ?? []);
  return times.reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND;
}

async function scale(name: string, scratch: string): Promise<void> {
  await using server = await TimedServer.start(COMMAND, await corpusTree(name), scratch);
  const started = performance.now();
  const controller = new AbortController();
  let reports = 0;
  const options = { signal: controller.signal, onprogress: () => reports++ };
  const cancelled = server.client
    .callTool({ name: "preview_directory", arguments: PREVIEW }, undefined, options)
    .catch(() => {});
  for (let waited = 0; reports < 5 && waited < 300; waited++) {
    await Bun.sleep(100);
  }
  console.log(
    `a small call during the large one: ${(await server.call("scan_file_content", SMALL_CALL)).seconds.toFixed(2)} s`,
  );
  controller.abort();
  await cancelled;
  await Bun.sleep((IDLE_SECONDS - 1) * 1000);
  const before = cpuSeconds(server);
  await Bun.sleep(1000);
  console.log(`CPU used in the second second after cancelling: ${(cpuSeconds(server) - before).toFixed(2)} s`);
  for (let isPartial = true; isPartial; ) {
    const { seconds, text } = await server.call("preview_directory", PREVIEW);
    isPartial = text.includes("Call again");
    console.log(
      `${isPartial ? "partial" : "whole"} preview: ${seconds.toFixed(1)} s, peak ${server.megabytes("peak")} MB`,
    );
  }
  console.log(`in all, without the pause: ${((performance.now() - started) / 1000 - IDLE_SECONDS).toFixed(0)} s`);
  console.log(`warm preview: ${(await server.call("preview_directory", PREVIEW)).seconds.toFixed(1)} s`);
  // The graph is saved once the calls pause, and the next call waits for that.
  await Bun.sleep(IDLE_SECONDS * 1000);
  await server.call("scan_file_content", SMALL_CALL);
  console.log(`peak once the graph is saved: ${server.megabytes("peak")} MB`);
}

async function soak(scratch: string): Promise<void> {
  const copy = join(scratch, "flask");
  cpSync(await corpusTree("flask"), copy, { recursive: true });
  await using server = await TimedServer.start(COMMAND, copy, scratch);
  const calls = (turn: number): [string, Record<string, unknown>][] => [
    ["replace_lines", { path: "ctx.py", start_line: 1, end_line: 1, new_content: `import contextvars  # ${turn}` }],
    ["scan_file", { file_path: "ctx.py" }],
    ["find_references", { directory: ".", symbol: "RequestContext.push" }],
    ["search_structures", { directory: ".", content_pattern: "teardown" }],
    ["search_structures", { directory: ".", query: "how is the session saved" }],
    ["preview_directory", { directory: "." }],
    ["grep", { pattern: "app_context" }],
    ["read_file", { path: "app.py", offset: 1 + (turn % 2000), limit: 40 }],
    ["scan_directory", { directory: "." }],
    ["scan_file", { file_path: "app.py", focus: "wsgi_app" }],
  ];
  for (let done = 0; done < SOAK_CALLS; ) {
    for (const [tool, input] of calls(done)) {
      await server.call(tool, input);
      done++;
    }
    if (done % 500 === 0) {
      console.log(`${done} calls: ${server.megabytes("present")} MB`);
    }
  }
}

const [mode, tree = "jdk"] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "scanwright-load-"));
try {
  await (mode === "soak" ? soak(scratch) : scale(tree, scratch));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
