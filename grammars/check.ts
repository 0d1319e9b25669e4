/** A grammar loads even when the runtime lacks a function that it imports, and throws only once a file needs it. */

import { readFileSync } from "node:fs";

/** A scanner calls this only to give up, so throwing is what it would do anyway. */
const KNOWN_EXCEPTIONS = new Set(["__assert_fail"]);

function runtimeNames(): Set<string> {
  const path = Bun.resolveSync("web-tree-sitter/web-tree-sitter.wasm", import.meta.dir);
  const runtime = new WebAssembly.Module(readFileSync(path));
  // What the runtime imports from its JavaScript side is passed on to grammars too.
  return new Set(
    [...WebAssembly.Module.exports(runtime), ...WebAssembly.Module.imports(runtime)].map(({ name }) => name),
  );
}

export function checkImports(grammar: string, wasm: Uint8Array): void {
  const module = new WebAssembly.Module(wasm as Uint8Array<ArrayBuffer>);
  const provided = runtimeNames().union(new Set(WebAssembly.Module.exports(module).map(({ name }) => name)));
  const missing = WebAssembly.Module.imports(module)
    .map(({ name }) => name)
    .filter((name) => !provided.has(name) && !KNOWN_EXCEPTIONS.has(name));
  if (missing.length > 0) {
    throw new Error(
      `The ${grammar} grammar imports ${missing.join(", ")}, which the tree-sitter runtime does not provide.`,
    );
  }
}
