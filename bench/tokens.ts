/**
 * Prints the comparison of docs/tokens.md: `bun bench/tokens.ts [--window LINES] [--each] [--show TREE/KIND]`.
 *
 * Needs git and ripgrep.
 */

import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { parseArgs } from "node:util";
import { $ } from "bun";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { corpusTree } from "./corpus.ts";
import { serve } from "./server.ts";
import { type Fact, factsOf, isOnScreen, QUESTIONS, type Question } from "./tokens/questions.ts";
import { type Script, withShell, withTools } from "./tokens/strategies.ts";

interface Cost {
  tokens: number;
  calls: number;
  lostFacts: number;
}

interface Result {
  question: Question;
  tools: Cost;
  shell: Cost;
}

const { values: options } = parseArgs({
  options: { window: { type: "string", default: "100" }, each: { type: "boolean" }, show: { type: "string" } },
});

function labelOf({ tree, kind }: Question): string {
  return `${tree}/${kind}`;
}

async function follow(script: Script, question: Question, root: string): Promise<Cost> {
  let missing = factsOf(question, root);
  let tokens = 0;
  let calls = 0;
  for await (const { request, reply } of script(question, () => missing[0] as Fact)) {
    const spent = countTokens(request) + countTokens(reply);
    tokens += spent;
    calls++;
    missing = missing.filter((fact) => !isOnScreen(fact, request, reply));
    if (options.show) {
      console.error(`> ${request} (${spent} tokens)\n${reply}\n`);
    }
    if (missing.length === 0) {
      break;
    }
  }
  return { tokens, calls, lostFacts: missing.length };
}

async function compare(question: Question, root: string): Promise<Result> {
  await using server = await serve(root);
  const tools = await follow(withTools(server), question, root);
  return { question, tools, shell: await follow(withShell(root, Number(options.window)), question, root) };
}

/** Commits a copy of the tree's source files, and then renames the subject in it. */
async function renameInCopy({ subject, renamedTo = "", facts }: Question, tree: string, copy: string): Promise<void> {
  const sources = new Bun.Glob(`**/*${extname(Object.keys(facts)[0] ?? "")}`);
  const files = [...sources.scanSync(tree)];
  await Promise.all(files.map((file) => cp(join(tree, file), join(copy, file))));
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@localhost", "-c", "commit.gpgsign=false"];
  await $`git init -q && git add -A && git ${identity} commit -qm base`.cwd(copy).quiet();
  for (const file of files.map((name) => Bun.file(join(copy, name)))) {
    const text = await file.text();
    if (text.includes(subject)) {
      await file.write(text.replaceAll(new RegExp(`\\b${subject}\\b`, "g"), renamedTo));
    }
  }
}

async function ask(question: Question): Promise<Result> {
  const tree = await corpusTree(question.tree);
  if (question.renamedTo === undefined) {
    return compare(question, tree);
  }
  const copy = await mkdtemp(join(tmpdir(), "scanwright-tokens-"));
  try {
    await renameInCopy(question, tree, copy);
    return await compare(question, copy);
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}

function printRow(label: string, results: readonly Result[]): void {
  const sum = (side: "tools" | "shell", key: keyof Cost): number =>
    results.reduce((total, result) => total + result[side][key], 0);
  const both = (key: keyof Cost): string[] => [sum("tools", key), sum("shell", key)].map((n) => n.toLocaleString("en"));
  const share = `${Math.ceil((100 * sum("tools", "tokens")) / sum("shell", "tokens"))}%`;
  const losses = results.filter(({ tools, shell }) => tools.tokens > shell.tokens).length;
  const cells = [...both("tokens"), share, both("calls").join(" / "), both("lostFacts").join(" / ")];
  console.log(`| ${[label, ...cells, `${losses} of ${results.length}`].join(" | ")} |`);
}

const results: Result[] = [];
for (const question of QUESTIONS.filter((candidate) => labelOf(candidate).includes(options.show ?? ""))) {
  results.push(await ask(question));
}
console.log("| Questions | Scanwright | Baseline | Share | Calls | Facts lost | Scanwright costs more |");
console.log("|---|--:|--:|--:|--:|--:|--:|");
for (const [label, group] of Map.groupBy(results, ({ question }) =>
  options.each ? labelOf(question) : question.kind,
)) {
  printRow(label, group);
}
printRow("**All**", results);
