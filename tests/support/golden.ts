import { expect } from "bun:test";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Compares with `tests/golden/NAME`. UPDATE_GOLDEN=1 rewrites that file instead. */
export function expectGolden(name: string, actual: string) {
  const path = join(import.meta.dir, "../golden", name);
  if (process.env.UPDATE_GOLDEN) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${actual}\n`);
  }
  expect(`${actual}\n`).toBe(readFileSync(path, "utf8"));
}
