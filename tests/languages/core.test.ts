import { expect, test } from "bun:test";
import { factsOf, fixture, rangesOf } from "../support/facts.ts";
import { describeFacts } from "../support/facts-text.ts";
import { expectGolden } from "../support/golden.ts";

test.each(["sample.py", "sample.go", "sample.tsx", "sample.cjs"])("the outline of %s", async (name) => {
  expectGolden(`languages/${name}.txt`, describeFacts(await factsOf(name, fixture(name))));
});

test.each(["sample.tsx", "sample.cjs"])("oxc and the grammar agree on %s", async (name) => {
  const fast = await factsOf(name, fixture(name));
  const sturdy = await factsOf(name, fixture(name), { avoidsFastParser: true });
  expect(describeFacts(sturdy)).toBe(describeFacts(fast));
  expect(sturdy.symbols.map(({ start, end }) => [start, end])).toEqual(
    fast.symbols.map(({ start, end }) => [start, end]),
  );
});

test.each([
  ["a.py", "def a(): pass\ndef broken(:\n    pass\n\ndef after(): pass\n", "after@5-5"],
  ["a.py", "class A:\n    def a(self):\n        x = f(1, [2\n\n    def after(self):\n        pass\n", "after@5-6"],
  ["a.go", "package a\nfunc a() {\n\tif x {\n\t\tf()\n}\n\nfunc after() {\n}\n", "after@7-8"],
  ["a.ts", "function a() {\n  if (x) {\n    f(\n}\n\nexport function after() {\n}\n", "after@6-7"],
  [
    "a.js",
    "function a() {\n<<<<<<< ours\n  if (x) {\n=======\n  if (y) {\n>>>>>>> theirs\n  }\n}\nfunction after() {}\n",
    "after@9-9",
  ],
])("a syntax error in %s is reported and spares the symbols after it", async (name, text, expected) => {
  const facts = await factsOf(name, text);
  expect(facts.problems.length).toBeGreaterThan(0);
  expect(await rangesOf(name, text)).toContain(expected);
});

test.each(["def f():\nreturn 1\n", "def f():\n    a()\n      b()\n", "  x = 1\n"])(
  "Python's indentation errors are errors: %j",
  async (text) => {
    expect((await factsOf("a.py", text)).problems.length).toBeGreaterThan(0);
  },
);

test("offsets count UTF-16 units in both parsers", async () => {
  for (const [name, text] of [
    ["a.py", "# 日本🙂\ndef f(): pass"],
    ["a.ts", "// 日本🙂\nfunction f() {}"],
  ] as const) {
    const [symbol] = (await factsOf(name, text)).symbols;
    expect(text.slice(symbol!.start, symbol!.end)).toBe(text.split("\n")[1]!);
  }
});

test("a script is known by its #! line, and an extension in any case", async () => {
  expect((await factsOf("bin/tool", "#!/usr/bin/env -S python3 -u\n")).language).toBe("python");
  expect((await factsOf("A.PY", "")).language).toBe("python");
});

test("a declaration with too many names says that it is partial", async () => {
  const names = Array.from({ length: 600 }, (_, number) => `n${number}`);
  const { symbols, problems } = await factsOf("a.c", `int ${names.join(", ")};\n`);
  expect([symbols.length, problems[0]?.isTooDeep]).toEqual([500, true]);
});

test("a regular expression of several lines is text that must not be re-indented", async () => {
  const { detail } = await factsOf("a.rb", "A = /a\n  b/x\n");
  expect(detail!.multilineStrings).toEqual([{ start: 4, end: 12 }]);
});
