/**
 * Checks `edit_symbol` on real trees: `bun bench/edit-round-trips.ts [--files N] [TREE ...]`.
 *
 * Every symbol of the sampled files is planned four ways, and a few of each file go through `scan_file` and
 * `edit_symbol` themselves, as dry runs. Nothing is written.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { selectorFor } from "#core/lookup";
import type { CodeSymbol, FileFacts } from "#core/model";
import { unboundedTask } from "#core/task";
import { replaceSymbol } from "#edit/symbol/replace";
import { Site } from "#edit/symbol/site";
import type { Parse } from "#edit/syntax";
import { languageOfPath } from "#languages/registry";
import { decodeText } from "#text/decode";
import { applyEdits } from "#text/edits";
import { LineIndex } from "#text/lines";
import { Connection, Services, ToolContext } from "#tools/context";
import { runTool } from "#tools/run";
import { toolNamed } from "#tools/table";
import { walk } from "#workspace/walk";
import { Workspace } from "#workspace/workspace";
import { corpusTree } from "./corpus.ts";

const TREES =
  "flask pytest django sphinx rxjs three gin gostd tokio activerecord twig abseil stb capacitor bootstrap pgsql jdk";
const THROUGH_TOOLS_A_FILE = 2;
const SHOWN_MISSES = 3;
const MAX_FILE_LENGTH = 200_000;

const { values, positionals } = parseArgs({
  options: { files: { type: "string", default: "60" } },
  allowPositionals: true,
});
const services = new Services();
const totals = new Map<string, { tried: number; misses: number }>();

function count(check: string, holds: boolean, where: () => string, shown: Map<string, number>): void {
  const total = totals.getOrInsert(check, { tried: 0, misses: 0 });
  total.tried++;
  if (!holds) {
    total.misses++;
    shown.set(check, (shown.get(check) ?? 0) + 1);
    if ((shown.get(check) ?? 0) <= SHOWN_MISSES) {
      console.log(`  ${check}: ${where()}`);
    }
  }
}

function spread<Item>(items: readonly Item[], wanted: number): Item[] {
  const length = Math.min(wanted, items.length);
  return Array.from({ length }, (_, index) => items[Math.floor(((index + 0.5) * items.length) / length)] as Item);
}

/** Each is the content to send and the text that must result. The renamed ones cannot pass by being recognised. */
function variantsOf(site: Site): Record<string, [string, string]> {
  const { text, symbol, lineStart, lineEnd, lines, indent } = site;
  const whole = text.slice(lineStart, lineEnd);
  const nameEnd = text.indexOf(symbol.name, Math.max(symbol.start, lines.startOf(symbol.nameLine))) + 1;
  if (nameEnd <= symbol.start || nameEnd >= symbol.end || !/^\w/.test(symbol.name)) {
    return { "whole lines": [whole, text] };
  }
  const renamed = `${text.slice(0, nameEnd)}X${text.slice(nameEnd)}`;
  const renamedLines = renamed.slice(lineStart, lineEnd + 1);
  const isInLiteral = ({ start, end }: { start: number; end: number }): boolean =>
    start < symbol.end && symbol.start < end;
  const canDedent = renamedLines
    .split("\n")
    .every((line) => line === "" || (line.startsWith(indent) && line !== indent));
  const dedents =
    indent !== "" && canDedent && site.facts.kind !== "prose" && !site.facts.detail?.multilineStrings.some(isInLiteral);
  return {
    "whole lines": [whole, text],
    "whole lines, renamed": [renamedLines, renamed],
    "own text, renamed": [renamed.slice(symbol.start, symbol.end + 1), renamed],
    ...(dedents && { "dedented, renamed": [renamedLines.replace(new RegExp(`^${indent}`, "gm"), ""), renamed] }),
  };
}

async function checkTree(name: string): Promise<void> {
  const root = await corpusTree(name);
  const shown = new Map<string, number>();
  const connection = new Connection({ services, workspace: new Workspace(root), maxOutput: Number.POSITIVE_INFINITY });
  const call = (tool: string, input: object) =>
    runTool(toolNamed(tool), input, new ToolContext(connection, unboundedTask()));
  const { files } = await walk(root, {}, unboundedTask());
  console.log(name);
  for (const file of spread(files.filter(languageOfPath), Number(values.files))) {
    const path = join(root, file);
    const text = decodeText(readFileSync(path));
    const parse: Parse = async (source) =>
      (await services.facts.ofTexts([{ path, text: source }], unboundedTask()))[0] ?? "no outline";
    const facts: FileFacts | string = text && text.length < MAX_FILE_LENGTH ? await parse(text) : "skipped";
    if (text === undefined || typeof facts === "string") {
      continue;
    }
    const lines = new LineIndex(text);
    for (const index of facts.symbols.keys()) {
      const site = new Site(lines, facts, index);
      for (const [check, [content, expected]] of Object.entries(variantsOf(site))) {
        const result = applyEdits(text, [await replaceSymbol(site, content, parse)]);
        count(check, result === expected, () => `${file} ${selectorFor(facts.symbols, index)}`, shown);
      }
    }
    for (const index of spread([...facts.symbols.keys()], THROUGH_TOOLS_A_FILE)) {
      const symbol = selectorFor(facts.symbols, index);
      const { startLine, endLine } = facts.symbols[index] as CodeSymbol;
      const focused = (await call("scan_file", { file_path: file, focus: symbol })).text;
      const printed = [...focused.matchAll(/^ *(\d+) \| ?([^\n]*)/gm)];
      const content = printed
        .flatMap(([, line, code]) => (Number(line) >= startLine && Number(line) <= endLine ? [code] : []))
        .join("\n");
      const edit = (more: object) => call("edit_symbol", { path: file, symbol, dry_run: true, ...more });
      const replies = {
        "focus, written back": await edit({ content }),
        "a copy inserted after it is accepted": await edit({ content, action: "insert_after" }),
        "its deletion is accepted": await edit({ action: "delete" }),
      };
      for (const [check, { text: reply, isError }] of Object.entries(replies)) {
        const holds = check.startsWith("focus") ? reply.startsWith("No change") : !isError;
        count(check, holds, () => `${file} ${symbol}: ${reply.replaceAll("\n", " ").slice(0, 260)}`, shown);
      }
    }
  }
}

for (const name of positionals.length > 0 ? positionals : TREES.split(" ")) {
  await checkTree(name);
}
services.close();
console.table(Object.fromEntries(totals));
