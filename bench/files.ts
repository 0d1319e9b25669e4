/**
 * Times the file tools through the built server: `bun bench/files.ts`, after `npm run build`. It needs 1 GB of
 * temporary space, and Linux for the memory figures.
 */

import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const EXECUTABLE = join(import.meta.dir, "../dist/scanwright");
const RUNS = 5;
const GIGABYTE = 1024 ** 3;
const FUNCTIONS = 500;

const base = mkdtempSync(join(tmpdir(), "scanwright-bench-"));

interface Served extends AsyncDisposable {
  /** Gives the milliseconds that the call took. */
  time(name: string, input: Record<string, unknown>, outcome?: "fails"): Promise<number>;
  peakMegabytes(): number;
}

async function serve(): Promise<Served> {
  const own = mkdtempSync(join(base, "home-"));
  const env = { XDG_STATE_HOME: own, XDG_CACHE_HOME: own };
  const transport = new StdioClientTransport({ command: EXECUTABLE, args: ["serve", "--root", base], env });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(transport);
  return {
    async time(name, input, outcome) {
      const started = performance.now();
      const result = await client.callTool({ name, arguments: input });
      if ((result.isError === true) !== (outcome === "fails")) {
        throw new Error(`${name}: ${JSON.stringify(result.content)}`);
      }
      return performance.now() - started;
    },
    peakMegabytes: () =>
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${transport.pid}/status`, "utf8"))?.[1]) / 1024,
    [Symbol.asyncDispose]: () => client.close(),
  };
}

async function median(measure: (run: number) => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    times.push(await measure(run));
  }
  return Math.round(times.sort((left, right) => left - right)[RUNS >> 1] ?? 0);
}

function repeated(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join("");
}

async function hugeWindow(): Promise<void> {
  const block = Buffer.from(
    repeated(100_000, (index) => `2026-01-01 12:00:00 INFO request ${index} served in 12 ms €\n`),
  );
  for (let size = 0; size < GIGABYTE; size += block.length) {
    appendFileSync(join(base, "huge.log"), block);
  }
  await using server = await serve();
  await server.time("get_workspace_info", {});
  const idle = server.peakMegabytes();
  const time = await server.time("read_file", { path: "huge.log", offset: -20 });
  console.log(
    `last 20 lines of 1 GB: ${Math.round(time)} ms, ${Math.round(server.peakMegabytes() - idle)} MB over idle`,
  );
  rmSync(join(base, "huge.log"));
}

async function textEdits(lines: number): Promise<void> {
  await using server = await serve();
  const path = "long.txt";
  const edit = (old_string: string, outcome?: "fails"): Promise<number> =>
    server.time("edit_file", { path, old_string, new_string: "changed\n" }, outcome);
  writeFileSync(
    join(base, path),
    repeated(lines, (index) => `    value_${index} = compute(${index});\r\n`),
  );
  const hit = await median((run) => edit(`value_${lines - 1 - run} =`));
  const loose = await median((run) =>
    edit(repeated(2, (next) => `value_${run * 2 + next} = compute(${run * 2 + next});\n`)),
  );
  const miss = await median(() => edit("value_7 = compute(8);\nabsent", "fails"));
  writeFileSync(join(base, path), "    same();\n".repeat(lines));
  const worst = await median(() =>
    edit(`${"    same();\n".repeat(500)}other();\n${"    same();\n".repeat(500)}`, "fails"),
  );
  console.log(
    `edit of ${lines} lines: hit ${hit} ms, loose ${loose} ms, miss ${miss} ms, miss among equal lines ${worst} ms`,
  );
}

async function symbolEdit(): Promise<void> {
  const source = (salt: string): string =>
    repeated(
      FUNCTIONS,
      (index) => `def f${index}(a, b):\n    if a > ${index}:\n        return g(a, "${salt}")\n    return b\n\n\n`,
    );
  const path = "symbols.py";
  const scan = (server: Served): Promise<number> => server.time("scan_file", { file_path: path });
  const edit = (server: Served): Promise<number> =>
    server.time("edit_symbol", { path, symbol: "f250", content: "def f250(a, b):\n    return a" });
  const inNewServer = (call: typeof scan): Promise<number> =>
    median(async () => {
      writeFileSync(join(base, path), source(""));
      await using server = await serve();
      return await call(server);
    });
  console.log(
    `3,000 lines, new server: scan_file ${await inNewServer(scan)} ms, edit_symbol ${await inNewServer(edit)} ms`,
  );
  await using server = await serve();
  const onNewText = (call: typeof scan): Promise<number> =>
    median((run) => {
      writeFileSync(join(base, path), source(`${call.name}${run}`));
      return call(server);
    });
  await onNewText(function warmUp(running) {
    return scan(running);
  });
  console.log(`3,000 lines, new text: scan_file ${await onNewText(scan)} ms, edit_symbol ${await onNewText(edit)} ms`);
}

try {
  await symbolEdit();
  await textEdits(100_000);
  await textEdits(400_000);
  await hugeWindow();
} finally {
  rmSync(base, { recursive: true });
}
