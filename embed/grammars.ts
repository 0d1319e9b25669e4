/** The tree-sitter runtime and grammars. They are embedded uncompressed, or Bun could not compile them ahead of time. */

import { readFileSync } from "node:fs";
import runtimeFile from "web-tree-sitter/web-tree-sitter.wasm" with { type: "file" };
import { GRAMMAR_FILES } from "../grammars/wasm/index.ts";

export function runtimeWasm(): Uint8Array {
  return readFileSync(runtimeFile);
}

export function grammarWasm(name: string): Uint8Array {
  const file = GRAMMAR_FILES[name];
  if (!file) {
    throw new Error(`The grammar ${name} is not in grammars/manifest.ts.`);
  }
  return readFileSync(file);
}
