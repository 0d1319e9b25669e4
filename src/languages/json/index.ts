/** JSON's key paths. Comments are allowed everywhere, and trailing commas where the usual readers take them. */

import { Keys } from "../data/keys.ts";
import type { Language, Scan } from "../language.ts";
import { words } from "../rules.ts";
import type { ProblemSpan } from "../syntax.ts";

/** TypeScript's settings go by many file names. */
const TYPESCRIPT_SETTINGS = /^\s{0,8}"compilerOptions"\s*:/m;

function scanJson(text: string, allowTrailingComma: boolean): Scan {
  // The package's main file hides its own imports from the bundler.
  const { visit } = require("jsonc-parser/lib/esm/main.js") as typeof import("jsonc-parser");
  const keys = new Keys(text);
  const problems: ProblemSpan[] = [];
  const brackets: { isList: boolean; depth: number }[] = [];
  const closeEntry = (): void => keys.closeTo(brackets.at(-1)?.depth ?? 0);
  const addValue = (offset: number, length: number): void => {
    if (brackets.at(-1)?.isList) {
      keys.openItem(offset);
    }
    keys.value(offset, offset + length);
  };
  const open = (offset: number, isList: boolean): void => {
    addValue(offset, 1);
    brackets.push({ isList, depth: keys.depth });
  };
  const close = (offset: number, length: number): void => {
    closeEntry();
    brackets.pop();
    if (length > 0) {
      keys.extend(offset + length);
    }
    closeEntry();
  };
  const visitor: Parameters<typeof visit>[1] = {
    onObjectBegin: (offset) => open(offset, false),
    onArrayBegin: (offset) => open(offset, true),
    onObjectEnd: close,
    onArrayEnd: close,
    onObjectProperty: (name, offset, length) => {
      closeEntry();
      keys.openKey(name, offset, offset + length);
    },
    onLiteralValue: (_value, offset, length) => {
      addValue(offset, length);
      closeEntry();
    },
    onComment: (start, length) => keys.comments.push({ start, end: start + length }),
    onError: (_code, start, length) => problems.push({ start, end: start + length, isCertain: true }),
  };
  try {
    visit(text, visitor, { allowTrailingComma, allowEmptyContent: true });
  } catch (error) {
    if (!(error instanceof RangeError)) {
      throw error;
    }
    problems.push({ start: 0, end: text.length, isTooDeep: true });
  }
  return keys.finish(problems);
}

export const jsonc: Language = {
  id: "jsonc",
  name: "JSON with trailing commas",
  kind: "data",
  extensions: [".jsonc", ".code-workspace"],
  fileNames: words(`tsconfig.json jsconfig.json devcontainer.json .devcontainer.json launch.json tasks.json
    keybindings.json bun.lock`),
  reader: { scan: (text) => scanJson(text, true) },
};

export const json: Language = {
  id: "json",
  name: "JSON",
  kind: "data",
  extensions: [".json", ".webmanifest"],
  fileNames: [".babelrc", "composer.lock"],
  // A file that has comments is not meant for a strict reader.
  refine: (text) => (TYPESCRIPT_SETTINGS.test(text) || /^[ \t]*\/[/*]/m.test(text) ? jsonc : json),
  reader: { scan: (text) => scanJson(text, false) },
};
