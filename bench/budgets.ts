/** Prints the budget table of docs/tokens.md, and fails if a reply is over 5% too long: `bun bench/budgets.ts`. */

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { countTokens as cl100k } from "gpt-tokenizer/encoding/cl100k_base";
import { countTokens as o200k } from "gpt-tokenizer/encoding/o200k_base";
import { corpusTree } from "./corpus.ts";
import { serve } from "./server.ts";

const BUDGETS = [300, 1000, 3000];
const TOLERANCE = 1.05;

/** A folder, a large file in it, and a pattern with many hits. */
type Sample = [label: string, folder: string, file: string, pattern: string];

const CODE: Sample[] = [
  ["Python", "flask", "app.py", "request"],
  ["TypeScript", "rxjs", "internal/testing/TestScheduler.ts", "subscriber"],
  ["Go", "gin", "context.go", "header"],
  ["Rust", "tokio/src/sync", "broadcast.rs", "waker"],
  ["PHP", "twig", "Extension/CoreExtension.php", "token"],
  ["C", "stb", "stb_image.h", "stbi__"],
];

/** Django's translators wrote real Chinese. It becomes the headings, prose and comments of two files. */
async function chineseSample(label: string, locale: string, folder: string): Promise<Sample> {
  const django = await corpusTree("django");
  const catalogues = [
    ...new Bun.Glob(`**/${locale}/LC_MESSAGES/*.po`).scanSync({ cwd: django, absolute: true }),
  ].sort();
  const texts = await Promise.all(catalogues.map((path) => Bun.file(path).text()));
  const phrases = texts.join("\n").match(/\p{Script=Han}[\p{Script=Han}，。、：]{5,}/gu) ?? [];
  const sections = phrases.map((phrase, index) => (index % 8 === 0 ? `\n## ${phrase}\n` : phrase));
  const functions = phrases.map((phrase, index) => `def f${index}():\n    """${phrase}"""\n    say("${phrase}")\n`);
  await Bun.write(join(folder, locale, "guide.md"), sections.join("\n"));
  await Bun.write(join(folder, locale, "messages.py"), functions.join("\n"));
  return [label, join(folder, locale), "guide.md", "的"];
}

/** Each reply's real size, as a share of its budget. */
async function sharesOfBudget([, folder, file, pattern]: Sample): Promise<number[]> {
  const directory = ".";
  const calls: [string, Record<string, unknown>][] = [
    ["scan_file", { file_path: file }],
    ["scan_file", { file_path: file, condense: false }],
    ["scan_file", { file_path: file, output_format: "json" }],
    ["scan_directory", { directory }],
    ["preview_directory", { directory }],
    ["search_structures", { directory, content_pattern: pattern }],
    ["search_structures", { directory, type_filter: "function", show_source: true }],
  ];
  await using server = await serve(folder);
  const shares: number[] = [];
  for (const [tool, input] of calls) {
    for (const budget of BUDGETS) {
      const { text, isError } = await server.call(tool, { ...input, budget });
      if (isError) {
        throw new Error(text);
      }
      const share = Math.max(cl100k(text), o200k(text)) / budget;
      if (share > TOLERANCE) {
        console.error(
          `${share.toFixed(2)} times the budget: ${folder} ${tool} ${JSON.stringify({ ...input, budget })}`,
        );
        process.exitCode = 1;
      }
      shares.push(share);
    }
  }
  return shares;
}

const scratch = await mkdtemp(join(tmpdir(), "scanwright-budgets-"));
try {
  const samples: Sample[] = [];
  for (const [label, place, file, pattern] of CODE) {
    const [tree = "", ...folders] = place.split("/");
    samples.push([label, join(await corpusTree(tree), ...folders), file, pattern]);
  }
  samples.push(await chineseSample("Simplified Chinese", "zh_Hans", scratch));
  samples.push(await chineseSample("Traditional Chinese", "zh_Hant", scratch));
  console.log("| Text | Replies | Median share of the budget | Largest share |\n|---|--:|--:|--:|");
  for (const sample of samples) {
    const shares = (await sharesOfBudget(sample)).sort((left, right) => left - right);
    const figures = [shares[shares.length >> 1], shares.at(-1)].map((share = 0) => `${Math.ceil(share * 100)}%`);
    console.log(`| ${[sample[0], shares.length, ...figures].join(" | ")} |`);
  }
} finally {
  await rm(scratch, { recursive: true, force: true });
}
