/**
 * Asks type checkers where the calls in a folder lead.
 *
 * A program in `oracles/` reads one path a line, and prints one row for each call that its checker can decide: the
 * path, the line and the text of the called name, then the path and the line of the definition's name, with tabs
 * between them. The last two may be empty and 0 for a target that is none of the folder's definitions.
 */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { $ } from "bun";
import { CORPUS_FOLDER } from "./corpus.ts";

export interface Call {
  path: string;
  line: number;
  name: string;
  targetPath: string;
  targetLine: number;
}

export interface Checker {
  name: string;
  runner: readonly string[];
  program: string;
}

export const JEDI: Checker = { name: "jedi", runner: ["python3"], program: "calls.py" };
export const TYPESCRIPT: Checker = { name: "TypeScript 5", runner: ["node"], program: "calls.cjs" };
export const GO_TYPES: Checker = { name: "`go/types`", runner: ["go", "run"], program: "calls.go" };
export const JAVAC: Checker = { name: "javac", runner: ["java"], program: "Calls.java" };

/** Programs run from here, where TypeScript 5 is installed: the project's TypeScript 7 has no JavaScript API. */
const TOOLS_FOLDER = join(CORPUS_FOLDER, ".tools");
const ANSWERS_FOLDER = join(CORPUS_FOLDER, ".calls");

/** Answers are kept until the program or the list of files changes, since jedi takes minutes. */
export async function callsIn(paths: readonly string[], checker: Checker): Promise<Call[]> {
  const source = await Bun.file(join(import.meta.dir, "oracles", checker.program)).text();
  const input = `${paths.join("\n")}\n`;
  const kept = join(ANSWERS_FOLDER, `${Bun.hash(source + input).toString(16)}.tsv`);
  if (!existsSync(kept)) {
    if (checker === TYPESCRIPT && !existsSync(join(TOOLS_FOLDER, "node_modules/typescript"))) {
      await $`npm install --silent --prefix ${TOOLS_FOLDER} typescript@5`;
    }
    const program = join(TOOLS_FOLDER, checker.program);
    await Bun.write(program, source);
    await Bun.write(kept, await $`${checker.runner} ${program} < ${Buffer.from(input)}`.text());
  }
  const rows = (await Bun.file(kept).text()).split("\n").filter(Boolean);
  return rows.map((row) => {
    const [path = "", line, name = "", targetPath = "", targetLine] = row.split("\t");
    return { path, line: Number(line), name, targetPath, targetLine: Number(targetLine) };
  });
}
