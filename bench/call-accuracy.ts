/**
 * Prints the accuracy table of docs/call-graph.md: `bun bench/call-accuracy.ts [TREE...] [--misses]`.
 *
 * Needs jedi for `python3`, and from Debian: nodejs golang-go default-jdk-headless.
 */

import { cp } from "node:fs/promises";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { type Call, type Checker, callsIn, GO_TYPES, JAVAC, JEDI, TYPESCRIPT } from "./calls.ts";
import { CORPUS_FOLDER, corpusTree } from "./corpus.ts";
import { type Server, serve } from "./server.ts";

const CASES: [language: string, place: string, extension: string, checker: Checker][] = [
  ["Python", "flask", "py", JEDI],
  ["Python", "pytest", "py", JEDI],
  ["Python", "django/db", "py", JEDI],
  ["Python", "django/contrib", "py", JEDI],
  ["Python", "sphinx", "py", JEDI],
  ["TypeScript", "rxjs", "ts", TYPESCRIPT],
  ["TypeScript", "ajv", "ts", TYPESCRIPT],
  ["TypeScript", "zod/v3", "ts", TYPESCRIPT],
  ["TypeScript", "zod/v4/core", "ts", TYPESCRIPT],
  ["JavaScript", "three", "js", TYPESCRIPT],
  ["Go", "gin", "go", GO_TYPES],
  ["Go", "gostd/net/http", "go", GO_TYPES],
  ["Go", "gostd/go", "go", GO_TYPES],
  ["Java", "jdk/java.base/java/time", "java", JAVAC],
];

/** The most definitions that are asked about in one tree. */
const SAMPLE_SIZE = 500;
const ALL_RESULTS = 100_000;

interface Reference {
  file: string;
  line: number;
  confidence: "resolved" | "possible";
}

/** Places are written `file:line`. */
interface Outcome {
  /** The definition's real callers. */
  expected: Set<string>;
  /** Every call of that name that the checker decided. Nothing else is judged. */
  judged: Set<string>;
  resolved: Set<string>;
  possible: Set<string>;
}

async function folderOf(place: string): Promise<string> {
  const [name = "", ...folders] = place.split("/");
  const tree = await corpusTree(name);
  if (name !== "pytest") {
    return join(tree, ...folders);
  }
  // Its files import each other as `_pytest`, so the folder must bear that name.
  const copy = join(CORPUS_FOLDER, ".renamed/_pytest");
  await cp(tree, copy, { recursive: true, force: false });
  return copy;
}

async function referencesTo(server: Server, symbol: string): Promise<Reference[]> {
  const input = { directory: ".", symbol, max_results: ALL_RESULTS, output_format: "json" };
  const reply = await server.call("find_references", input);
  return reply.isError ? [] : JSON.parse(reply.text).references;
}

async function outcomesIn(root: string, extension: string, checker: Checker): Promise<Map<string, Outcome>> {
  const paths = [...new Bun.Glob(`**/*.${extension}`).scanSync({ cwd: root, absolute: true })]
    .filter((path) => !path.includes("/testdata/"))
    .sort();
  const calls = await callsIn(paths, checker);
  const placeOf = ({ path, line }: Call): string => `${relative(root, path)}:${line}`;
  const inTree = new Set(paths);
  const byName = Map.groupBy(calls, ({ name }) => name);
  const byTarget = Map.groupBy(
    calls.filter(({ targetPath }) => inTree.has(targetPath)),
    ({ targetPath, targetLine }) => `${relative(root, targetPath)}:${targetLine}`,
  );
  // Ordering by a hash gives a sample that is arbitrary, and the same on every run.
  const sample = [...byTarget].sort(([left], [right]) => Bun.hash.crc32(left) - Bun.hash.crc32(right));
  const outcomes = new Map<string, Outcome>();
  await using server = await serve(root, ["--max-output", "0"]);
  for (const [symbol, callers] of sample.slice(0, SAMPLE_SIZE)) {
    const references = await referencesTo(server, symbol);
    const placesThatAre = (confidence: string): Set<string> =>
      new Set(references.filter((found) => found.confidence === confidence).map(({ file, line }) => `${file}:${line}`));
    const names = [...new Set(callers.map(({ name }) => name))];
    const judged = new Set(names.flatMap((name) => byName.get(name) ?? []).map(placeOf));
    outcomes.set(`${symbol} ${names[0]}`, {
      expected: new Set(callers.map(placeOf)),
      judged,
      resolved: placesThatAre("resolved").intersection(judged),
      possible: placesThatAre("possible"),
    });
  }
  return outcomes;
}

/** The mean, over definitions, of the share of `whole` that lies in `part`. Rounded down, so that 100% means all. */
function meanShare(pairs: [part: Set<string>, whole: Set<string>][]): string {
  const shares = pairs.flatMap(([part, whole]) => (whole.size > 0 ? part.intersection(whole).size / whole.size : []));
  const mean = shares.reduce((sum, share) => sum + share, 0) / shares.length;
  return `${(Math.floor(mean * 1000) / 10).toFixed(1)}%`;
}

function printMisses(outcomes: Map<string, Outcome>): void {
  for (const [definition, { expected, resolved, possible }] of outcomes) {
    const misses = {
      wrong: resolved.difference(expected),
      "only possible": expected.difference(resolved).intersection(possible),
      missed: expected.difference(resolved).difference(possible),
    };
    for (const [kind, places] of Object.entries(misses).filter(([, some]) => some.size > 0)) {
      console.error(`${kind}\t${definition}\t${places.size} of ${expected.size}\t${[...places].join(" ")}`);
    }
  }
}

const { values, positionals } = parseArgs({ options: { misses: { type: "boolean" } }, allowPositionals: true });
console.log("| Language | Tree | Judged by | Definitions | Precision | Recall | With `possible` | Precision by name |");
console.log("|---|---|---|--:|--:|--:|--:|--:|");
for (const [language, place, extension, checker] of CASES) {
  if (positionals.length === 0 || positionals.includes(place)) {
    const outcomes = await outcomesIn(await folderOf(place), extension, checker);
    const all = [...outcomes.values()];
    const figures = [
      meanShare(all.map(({ expected, resolved }) => [expected, resolved])),
      meanShare(all.map(({ expected, resolved }) => [resolved, expected])),
      meanShare(all.map(({ expected, resolved, possible }) => [resolved.union(possible), expected])),
      meanShare(all.map(({ expected, judged }) => [expected, judged])),
    ];
    if (values.misses) {
      printMisses(outcomes);
    }
    console.log(`| ${[language, `\`${place}\``, checker.name, all.length, ...figures].join(" | ")} |`);
  }
}
