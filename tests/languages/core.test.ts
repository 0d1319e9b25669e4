import { expect, test } from "bun:test";
import { namesIn } from "#core/links";
import type { GrammarReader } from "#languages/language";
import { languageOf } from "#languages/registry";
import type { SyntaxNode } from "#languages/syntax";
import { extractor, factsOf, fixture, rangesOf } from "../support/facts.ts";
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

test.each(["sample.tsx", "sample.cjs"])("oxc and the grammar give the same links in %s", async (name) => {
  const text = fixture(name);
  expect((await factsOf(name, text, { avoidsFastParser: true })).links).toEqual((await factsOf(name, text)).links);
});

/** Where the names, strings, arguments and JSX texts of a tree are. */
function spansIn(node: SyntaxNode): string[] {
  const kinds = [
    /identifier(_pattern)?$|^this$/.test(node.type) && node.children.length === 0 && "name",
    /^(string|template_string|jsx_text|jsx_attribute)$/.test(node.type) && node.type,
    /^(arguments|type_arguments|argument_list)$/.test(node.parent?.type ?? "") && "argument",
  ];
  const own = kinds.filter(Boolean).map((kind) => `${kind} ${node.start}-${node.end} ${node.text}`);
  return [...own, ...node.children.flatMap(spansIn)];
}

async function spansOf(path: string, text: string, avoidsFastParser: boolean) {
  const tree = await extractor.parse(languageOf(path, text)!.reader as GrammarReader, path, text, { avoidsFastParser });
  expect(tree.problems).toEqual([]);
  return spansIn(tree.root).sort();
}

test.each(["sample.tsx", "sample.cjs", "sample.py"])("both parsers give the same spans in %s", async (name) => {
  expect(await spansOf(name, fixture(name), false)).toEqual(await spansOf(name, fixture(name), true));
});

// The last column has the names that the file looks up, so that the parsers cannot agree on a wrong answer.
test.each([
  ["undefined", "ts", "let a = f(undefined); export { a as undefined };", "a f"],
  ["as const", "ts", "const a = [b] as const;", "b"],
  ["keyword types", "ts", "declare const a: unique symbol, b: bigint, c: `x`, d: `x${E}`;", "E"],
  ["a long union", "ts", "type A = B | null | undefined | C; type D = E & {} & F & {};", "B C E F"],
  ["call signatures", "ts", "interface A { (b: B): C; new (d: D): E }\nlet f: new (...g: G) => H;", "B C D E G H"],
  ["an index signature", "ts", "interface A { [key: B]: C }", "B C"],
  ["a mapped type", "ts", "type A = { [Key in keyof B as C]?: D };", "B C D"],
  ["a labelled tuple", "ts", "type A = [b: B, c?: C, ...d: D[]];", "B C D"],
  ["infer", "ts", "type A = B extends C<infer D, infer E extends F> ? 1 : 0;", "B C F"],
  ["predicates", "ts", "function a(b): b is B {}\nfunction c(d): asserts d {}\nfunction e(): this is F {}", "B F"],
  ["typeof", "ts", "let a: typeof b.c.d, e: typeof f<G>;", "G b c d f"],
  ["an import in a type", "ts", "let a: import('m').B.C, d: typeof import('n');", "B C"],
  ["an import's attributes", "ts", "import 'm' with { type: 'json' };\nimport('n', { with: a });", "a"],
  ["an alias of a namespace", "ts", "import a = b.c;\nexport as namespace D;", "b c"],
  ["declare global", "ts", "declare global { interface A extends B {} var c: D }", "B D"],
  ["quoted members of an enum", "ts", "enum A { 'b', c, d = e() }", "e"],
  ["a cast", "ts", "const a = <B>c;", "B c"],
  ["using", "ts", "async function a() { using b = c(); await using d = e(); b.f(); d.g(); }", "c e f g"],
  ["labels and private names", "js", "a: for (;;) { continue a; }\nclass B { #c; d() { return #c in e; } }", "e"],
  ["an escape in a name", "js", "f(\\u0061);", "\\u0061 f"],
  ["arguments", "ts", "a<B, 'c', D[]>(...e, `f${g}`, 'h', (i), () => j, -1, k?.l);", "B D a e g i j k l"],
  ["an element as a value", "tsx", "const a = () => <B />;\nconst c = () => <D.E></D.E>;", "B D E"],
  ["an element of this", "tsx", "class A { b() { return <this.C />; } }", "C"],
  ["attributes", "tsx", "<A<B> c='d' e f:g={h} i-j=<K /> {...l} />;", "A B K h l"],
  ["text in elements", "tsx", "<>a &amp; b {c} {d}\n  <p>\n    e\n  </p>\n  &nbsp;\n</>;", "c d"],
])("oxc and the grammar give the same links and spans for %s", async (_kind, extension, text, names) => {
  const path = `a.${extension}`;
  const fast = await factsOf(path, text);
  const sturdy = await factsOf(path, text, { avoidsFastParser: true });
  expect(sturdy.links).toEqual(fast.links);
  expect(describeFacts(sturdy)).toBe(describeFacts(fast));
  expect(await spansOf(path, text, true)).toEqual(await spansOf(path, text, false));
  expect(namesIn(fast.links).toSorted().join(" ")).toBe(names);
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

test.each([
  "const a = +b - c!.d(), e = !f!(g), h = new i!(j), k = l && m!.n !== o;",
  "@A(b) export class C { @d e() {} }",
])("the grammar's tree is mended to give oxc's links for %s", async (text) => {
  expect((await factsOf("a.ts", text, { avoidsFastParser: true })).links).toEqual((await factsOf("a.ts", text)).links);
});
