import { expect, test } from "bun:test";
import { withoutNumberTables } from "#parse/tree/number-tables";
import { factsOf } from "../support/facts.ts";

const rows = (row: string) => `  ${row}\n`.repeat(10);

test.each([
  ["t.go", `package t\nvar T = [9]int{\n  // Block 0\n${rows("0x1: 2, 0x2: -3, // two")}}\nfunc F() { F() }\n`],
  ["t.c", `int t[][2] = {\n${rows("{ 1, 2 }, {3, 4}, /* pair */")}};\nint f(void) { return f(); }\n`],
  ["t.rs", `static T: [u8; 30] = [\n${rows("0, 10, 0xFF,")}];\nfn f() { f() }\n`],
  ["T.java", `class T {\n  int[] t = {\n${rows("1, 2,")}  };\n  void f() { f(); }\n}\n`],
])("%s has the same facts with its table of numbers hidden", async (path, text) => {
  expect(withoutNumberTables(text)).not.toBe(text);
  const { detail: _, ...whole } = await factsOf(path, text);
  expect(await factsOf(path, text, { withDetail: false })).toEqual(whole);
});

test.each([
  ["arguments", `f(\n${rows("1, 2,")})\n`],
  ["a list that also holds a name", `t = T{\n${rows("1, 2,")}  handler,\n}\n`],
  ["a row that lacks a comma", `t = {\n${rows("1, 2,")}  3 4,\n${rows("1, 2,")}}\n`],
  ["rows of two forms", `t = {\n${rows("1, 2,")}${rows("1: 2,")}}\n`],
])("%s: the grammar sees all of it", (_, text) => {
  expect(withoutNumberTables(text)).toBe(text);
});

test("a table of a form that the language lacks is still an error", async () => {
  const { problems } = await factsOf("t.c", `int t[] = {\n${rows("1: 2,")}};\n`, { withDetail: false });
  expect(problems[0]?.line).toBe(2);
});
