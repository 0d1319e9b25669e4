import { expect, test } from "bun:test";
import fc from "fast-check";
import { RE2JS } from "re2js";
import { Pattern } from "#text/pattern/pattern";

const regex = (source: string, ignoreCase = false) => new Pattern({ source, isRegex: true, ignoreCase });

test("Python's flags and named groups work", () => {
  const [match] = regex(String.raw`(?i)(?P<name>f\w+)\((\d)?\)$`).matches("x\nFOO()\ny");
  expect(match).toEqual({ start: 2, end: 7, groups: ["FOO()", "FOO", undefined], named: { name: "FOO" } });
});

test("plain text means itself", () => {
  const pattern = new Pattern({ source: "a.*(", isRegex: false });
  expect([...pattern.matches("ab( a.*( a.*(")].map(({ start }) => start)).toEqual([4, 9]);
  expect(regex(String.raw`a\.b`).find("axb a.b")).toEqual({ start: 4, end: 7 });
  expect(regex("ÉTÉ", true).test("un été")).toBe(true);
});

test("a pattern that defeats backtracking still finds its match", () => {
  expect(regex("^(a+)+$|!$").find(`${"a".repeat(5000)}!`)).toEqual({ start: 5000, end: 5001 });
});

test.each([
  ["(", "backslash"],
  ["a(?=b)", "lookaround"],
  [String.raw`(a)\1`, "backreferences"],
  ["*.py", "no glob"],
  ["a".repeat(30_000), "Shorten"],
])("a bad pattern is explained (%#)", (source, advice) => {
  expect(() => regex(source)).toThrow(advice);
});

test.each([
  [String.raw`func \w+Timeout\(`, ["Timeout("]],
  ["colou?r", ["colo"]],
  ["(get|set)_x?", ["get", "set"]],
  ["foo|.", undefined],
  ["(foo)*b", undefined],
])("the needles of %s", (source, needles) => {
  expect(regex(source).needles).toEqual(needles);
});

test("only a pattern that asks for a line break spans lines", () => {
  const sources = [String.raw`a\nb`, "(?s)a.b", String.raw`a[\n]`, String.raw`a[^\n]*b`, String.raw`a\\n+`, "(?P<s>a)"];
  expect(sources.map((source) => regex(source).spansLines)).toEqual([true, true, true, false, false, false]);
});

test("needles never hide a match that RE2 finds", () => {
  const pieces = String.raw`a b ab ba K é 🙂 . * + ? *? {2} {0,1} {01} { } | ( ) (?: (?i) (?i: (?P<n> [ab] [^a] []a] [[:alpha:]] ] \. \b \w \x61 \141 \Qa|\E \pL ^ $ \\`;
  const source = fc.array(fc.constantFrom(...pieces.split(" ")), { maxLength: 7 }).map((parts) => parts.join(""));
  const text = fc.string({ unit: fc.constantFrom(..."aaabbABkKÉé🙂.{}]|\\\n\u212a", "{01}"), maxLength: 8 });
  const property = fc.property(
    source,
    fc.array(text, { minLength: 12 }),
    fc.boolean(),
    (written, texts, ignoreCase) => {
      let oracle: RE2JS;
      try {
        oracle = RE2JS.compile(written, RE2JS.MULTILINE | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
      } catch {
        return;
      }
      const pattern = regex(written, ignoreCase);
      expect(texts.map((one) => pattern.test(one))).toEqual(texts.map((one) => oracle.test(one)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 4000 });
});
