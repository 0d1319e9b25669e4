/** YAML's key paths. A scanner finds the places, which Bun's parser does not tell; that parser judges the syntax. */

import { locateError } from "../data/errors.ts";
import type { Language, Scan } from "../language.ts";
import { YamlScanner } from "./scanner.ts";

/** A template becomes YAML only when it is filled in, so an error in it may be none. */
const TEMPLATE_LINE = /^[ \t]*(?:\{\{|\{%|<%)/m;

function scanYaml(text: string): Scan {
  const scanner = new YamlScanner(text);
  const errors = locateError(text, scanner.starts, Bun.YAML.parse);
  const problems = errors.length > 0 ? errors : scanner.repeatedKeys;
  return scanner.keys.finish(TEMPLATE_LINE.test(text) ? errors.map(({ start, end }) => ({ start, end })) : problems);
}

export const yaml: Language = {
  id: "yaml",
  name: "YAML",
  kind: "data",
  extensions: [".yaml", ".yml"],
  fileNames: [".clang-format", ".clang-tidy", "citation.cff"],
  reader: { scan: scanYaml },
};
