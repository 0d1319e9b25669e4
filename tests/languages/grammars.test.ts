import { expect, test } from "bun:test";
import { checkImports } from "../../grammars/check.ts";

/** A module that imports one function and holds nothing else. */
function importing(name: string) {
  const text = (value: string) => [value.length, ...Buffer.from(value)];
  const header = [0, ...Buffer.from("asm"), 1, 0, 0, 0];
  const types = [1, 4, 1, 0x60, 0, 0];
  const imports = [1, ...text("env"), ...text(name), 0, 0];
  return Uint8Array.from([...header, ...types, 2, imports.length, ...imports]);
}

test("the build refuses a grammar that imports what the runtime lacks", () => {
  expect(() => checkImports("toy", importing("fopen"))).toThrow("The toy grammar imports fopen");
  expect(() => checkImports("toy", importing("malloc"))).not.toThrow();
});
