/**
 * How often one query names the file that a bug's fix changed, next to plain BM25 over whole files.
 *
 *     bun bench/locate.ts REPORTS.jsonl
 *
 * Each line is `{"tree", "file", "report"}`. `tree` is a name in bench/corpus.ts or a folder; `file` is relative to it.
 */

import { existsSync, readFileSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { unboundedTask } from "#core/task";
import { Connection, Services, ToolContext } from "#tools/context";
import { runTool } from "#tools/run";
import { toolNamed } from "#tools/table";
import { walk } from "#workspace/walk";
import { Workspace } from "#workspace/workspace";
import { corpusTree } from "./corpus.ts";

const RESULTS = 40;
const PLACES = [1, 5];
const SATURATION = 1.2;
const LENGTH_STRENGTH = 0.75;

interface Report {
  tree: string;
  file: string;
  report: string;
}

type Ranker = (query: string) => Promise<string[]>;

function wordCounts(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}_]{2,}/gu) ?? []) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

/** The baseline is told which extensions the answers have, which Scanwright is not. */
async function bm25(root: string, extensions: ReadonlySet<string>): Promise<Ranker> {
  const { files } = await walk(root, {}, unboundedTask());
  const documents = files
    .filter((file) => extensions.has(extname(file)))
    .map((file) => {
      const counts = wordCounts(readFileSync(join(root, file), "utf8"));
      return { file, counts, length: [...counts.values()].reduce((sum, count) => sum + count, 0), score: 0 };
    });
  const meanLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
  return async (query) => {
    const scored = documents.map((document) => ({ ...document }));
    for (const [word, repeats] of wordCounts(query)) {
      const holders = scored.filter(({ counts }) => counts.has(word));
      const rarity = Math.log(1 + (scored.length - holders.length + 0.5) / (holders.length + 0.5));
      for (const holder of holders) {
        const count = holder.counts.get(word) ?? 0;
        const damping = SATURATION * (1 - LENGTH_STRENGTH + (LENGTH_STRENGTH * holder.length) / meanLength);
        holder.score += (repeats * rarity * count) / (count + damping);
      }
    }
    return scored.sort((left, right) => right.score - left.score).map(({ file }) => file);
  };
}

function scanwright(root: string, services: Services): Ranker {
  const connection = new Connection({ services, workspace: new Workspace(root), maxOutput: Number.POSITIVE_INFINITY });
  return async (query) => {
    const input = { directory: ".", query, max_results: RESULTS, output_format: "json" };
    const reply = await runTool(toolNamed("search_structures"), input, new ToolContext(connection, unboundedTask()));
    const results: { file: string }[] = reply.isError ? [] : JSON.parse(reply.text).results;
    return [...new Set(results.map(({ file }) => file))];
  };
}

/** For each report, the place of its file in the ranking, from 1; 0 where it is missing. */
async function placesOf(reports: readonly Report[], ranker: Ranker): Promise<number[]> {
  const places: number[] = [];
  for (const { report, file } of reports) {
    places.push((await ranker(report)).indexOf(file) + 1);
  }
  return places;
}

function shares(places: readonly number[]): string {
  const share = (top: number): number => places.filter((place) => place > 0 && place <= top).length / places.length;
  return PLACES.map((top) => `top ${top} ${Math.round(share(top) * 100)}%`).join(", ");
}

const [path] = process.argv.slice(2);
if (!path) {
  console.error("Usage: bun bench/locate.ts REPORTS.jsonl");
  process.exit(2);
}
const reports = Bun.JSONL.parse(readFileSync(path, "utf8")) as Report[];
const services = new Services();
const all = { ours: [] as number[], baseline: [] as number[] };
for (const [tree, own] of Map.groupBy(reports, (report) => report.tree)) {
  const root = /[\\/]/.test(tree) && existsSync(tree) ? resolve(tree) : await corpusTree(tree);
  const ours = await placesOf(own, scanwright(root, services));
  const baseline = await placesOf(own, await bm25(root, new Set(own.map(({ file }) => extname(file)))));
  console.log(`${tree} (${own.length}): Scanwright ${shares(ours)}; BM25 ${shares(baseline)}`);
  all.ours.push(...ours);
  all.baseline.push(...baseline);
}
console.log(`all (${reports.length}): Scanwright ${shares(all.ours)}; BM25 ${shares(all.baseline)}`);
services.close();
