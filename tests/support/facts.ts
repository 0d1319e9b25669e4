/** Runs the extractor in this process. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { languageOf } from "#languages/registry";
import { type ExtractOptions, Extractor } from "#parse/extractor";

export const extractor = new Extractor();

export function factsOf(path: string, text: string, options: ExtractOptions = {}) {
  return extractor.extract(languageOf(path, text)!, path, text, { withDetail: true, ...options });
}

export const FIXTURES = join(import.meta.dir, "../languages/fixtures");

export function fixture(name: string) {
  return readFileSync(join(FIXTURES, name), "utf8");
}

/** `name@first-last` for each symbol, which is enough for most small cases. */
export async function rangesOf(path: string, text: string) {
  const { symbols } = await factsOf(path, text);
  return symbols.map(({ name, startLine, endLine }) => `${name}@${startLine}-${endLine}`).join(" ");
}
