/** The executable carries the result and not this code: see `compile.ts`. */

import { readFileSync } from "node:fs";
import { join } from "node:path";

const SOURCES = [
  "src/{core,text,languages,frameworks,parse,graph,routes}/**/*.ts",
  "grammars/manifest.ts",
  "package.json",
];

/** A hash of everything that decides which facts a file has, and where its references lead. */
export function sourceHash(): string {
  const root = join(import.meta.dir, "..");
  const files = SOURCES.flatMap((pattern) => [...new Bun.Glob(pattern).scanSync({ cwd: root })]).sort();
  return Bun.hash(files.map((file) => readFileSync(join(root, file), "utf8")).join("\0")).toString(36);
}
