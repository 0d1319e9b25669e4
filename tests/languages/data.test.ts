import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { findSymbol } from "#core/lookup";
import { qualifiedName } from "#core/symbols";
import { factsOf, fixture, rangesOf } from "../support/facts.ts";
import { describeFacts } from "../support/facts-text.ts";
import { expectGolden } from "../support/golden.ts";

async function pathsOf(path: string, text: string) {
  const { symbols } = await factsOf(path, text);
  return symbols.map((_, index) => qualifiedName(symbols, index));
}

async function errorLines(path: string, text: string) {
  return (await factsOf(path, text)).problems.filter((problem) => problem.isCertain).map(({ line }) => line);
}

test.each(["json", "yaml", "toml"])("the outline of sample.%s", async (extension) => {
  const name = `sample.${extension}`;
  expectGolden(`languages/${name}.txt`, describeFacts(await factsOf(name, fixture(name))));
});

describe("every key of a written value is found", () => {
  function keyPaths(value: unknown, prefix = ""): string[] {
    return Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([key, inner]) => {
      const path = Array.isArray(value) ? `${prefix.slice(0, -1)}[${key}]` : prefix + key;
      const below = keyPaths(inner, `${path}.`);
      return Array.isArray(value) && below.length === 0 ? [] : [path, ...below];
    });
  }
  const pieces = ["a", " ", ": ", "#", "'", '"', "\n", "- ", "[", "}", ",", "=", "\\"];
  const { table } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.string({ unit: fc.constantFrom(...pieces) }), tie("table"), tie("list")),
    list: fc.array(tie("value"), { maxLength: 3 }),
    table: fc.dictionary(fc.constantFrom("a", "b c", "d:e", "f#", "日本"), tie("value"), { maxKeys: 3 }),
  }));

  test.each([
    ["a.json", (value: unknown) => JSON.stringify(value, null, 2)],
    ["json.yaml", (value: unknown) => JSON.stringify(value, null, 2)],
    ["block.yaml", (value: unknown) => Bun.YAML.stringify(value, null, 2)],
    ["flow.yaml", (value: unknown) => Bun.YAML.stringify(value)],
  ])("%s", async (path, write) => {
    const property = fc.asyncProperty(table, async (value) => {
      expect(await pathsOf(path, write(value))).toEqual(keyPaths(value));
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("syntax errors are certain and placed", () => {
  test.each([
    ["a.json", '{\n"a": 1\n"b": 2\n}', 3],
    ["package.json", '{\n"a": 1,\n}', 3],
    ["a.yaml", "a: 1\nb: [1\nc: 2\n", 2],
    ["a.yaml", "a:\n    b: 1\n  c: 2\nd: 3\n", 3],
    ["a.yaml", "a: 1\nb: *missing\n", 2],
    ["a.yaml", "a: 1\nb: 2\na: 3\n", 3],
    ["a.toml", "a = 1\nb = \nc = 2\n", 2],
    ["a.toml", "[a]\nx = 1\n[b]\n[a]\ny = 2\n", 4],
  ])("%s %j", async (path, text, line) => {
    expect((await errorLines(path, text))[0]).toBe(line);
  });

  test.each([
    ["tsconfig.json", '{"a": 1,}'],
    ["tsconfig.base.json", '{\n  "compilerOptions": {},\n}'],
    ["a.json", ""],
    ["a.yaml", ""],
    ["a.yaml", "a: !Ref b\n---\na: 2\n"],
    ["a.yaml", "{{- if .on }}\na: {{ .a }}\n{{- else }}\na: 2\n{{- end }}\n"],
    ["a.toml", "a = [0xffff_ffff_ffff_fff, -9223372036854775808]\nb = {\n  c = 1,\n}\n"],
  ])("but not in %s %j", async (path, text) => {
    expect(await errorLines(path, text)).toEqual([]);
  });
});

test("keys after an error or a template tag survive", async () => {
  expect(await rangesOf("a.yaml", "a: [1\nb:\n{{- if .on }}\n  c: 2\n{{- end }}\nd: 3\n")).toBe(
    "a@1-1 b@2-4 c@4-4 d@6-6",
  );
  expect(await rangesOf("a.json", '{"a": ,\n"b": {"c": 1\n')).toBe("a@1-1 b@2-2 c@2-2");
  expect(await rangesOf("a.toml", 'a = "open\n[b\nc = 1\n')).toBe("a@1-1 b@2-3 c@3-3");
});

test("several YAML documents are numbered, and a single one is not", async () => {
  expect(await pathsOf("a.yaml", "a: 1\n---\nb: 2\n")).toEqual(["[0]", "[0].a", "[1]", "[1].b"]);
  expect(await pathsOf("a.yaml", "# note\n---\na: 1\n...\n")).toEqual(["a"]);
});

test("arrays of tables keep counting after another table", async () => {
  const paths = await pathsOf("a.toml", "[[a]]\nx = 1\n[[a.b]]\ny = 1\n[c]\n[[a]]\nz = 1\n[[a.b]]\nw = 1\n");
  expect(paths.filter((path) => /[w-z]$/.test(path))).toEqual(["a[0].x", "a[0].b[0].y", "a[1].z", "a[1].b[0].w"]);
});

test.each([
  ["sample.json", "routes[1].path", 13],
  ["sample.yaml", "server.port", 8],
  ["sample.yaml", "steps[0].run", 21],
  ["sample.toml", "bin[0].flags.fast", 26],
  ["sample.toml", "server.tls options.ciphers", 17],
])("%s has %s", async (name, path, line) => {
  const { symbols } = await factsOf(name, fixture(name));
  expect(symbols[findSymbol(symbols, path, name)]?.startLine).toBe(line);
});

test("a key's range is exact to the character", async () => {
  const text = '{"a": {"b": [1, 2] , "c": 3}}';
  const { symbols } = await factsOf("a.json", text);
  expect(symbols.map(({ start, end }) => text.slice(start, end))).toEqual([text.slice(1, -1), '"b": [1, 2]', '"c": 3']);
});

test.each(["a.json", "a.yaml"])("%s that is nested too deeply says so", async (path) => {
  const { symbols, problems } = await factsOf(path, `${'{"a":'.repeat(20_000)}1${"}".repeat(20_000)}`);
  expect(symbols.length).toBe(100);
  expect(problems.map((problem) => problem.isTooDeep)).toEqual([true]);
});
