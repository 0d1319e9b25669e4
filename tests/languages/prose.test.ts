import { expect, test } from "bun:test";
import { factsOf, fixture, rangesOf } from "../support/facts.ts";
import { describeFacts } from "../support/facts-text.ts";
import { expectGolden } from "../support/golden.ts";

test.each(["md", "txt", "rst"])("the outline of sample.%s", async (extension) => {
  const name = `sample.${extension}`;
  expectGolden(`languages/${name}.txt`, describeFacts(await factsOf(name, fixture(name))));
});

test.each([
  ["a section ends on its last non-blank line", "# A\n\ntext\n\n\n# B\n\n", "A@1-3 B@6-6"],
  ["levels may be skipped", "### A\n# B\n### C\n## D\n", "A@1-1 B@2-4 C@3-3 D@4-4"],
  ["a leading rule is no front matter", "---\n\n# A\n\n---\n", "A@3-5"],
  ["front matter may be TOML", "+++\n# note\n+++\n# A\n", "front matter@1-3 A@4-4"],
  ["an open fence runs to the end", "# A\n```js\n# B\n", "A@1-3 js@2-3"],
  ["a heading without words keeps its marks", "##\n", "##@1-1"],
])("Markdown: %s", async (_title, text, expected) => {
  expect(await rangesOf("a.md", text)).toBe(expected);
});

test("a reStructuredText title's level follows the order of the styles", async () => {
  expect(await rangesOf("a.rst", "Aa\n~~\nBb\n==\n\nCc\n~~\n")).toBe("Aa@1-4 Bb@3-4 Cc@6-7");
});
