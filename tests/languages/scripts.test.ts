import { expect, test } from "bun:test";
import { factsOf, fixture, rangesOf } from "../support/facts.ts";
import { describeFacts } from "../support/facts-text.ts";
import { expectGolden } from "../support/golden.ts";

test.each(["sh", "lua", "vue", "svelte"])("the outline of sample.%s", async (extension) => {
  const name = `sample.${extension}`;
  expectGolden(`languages/${name}.txt`, describeFacts(await factsOf(name, fixture(name))));
});

test.each([
  ["run", "#!/bin/sh\nA=1 make\nif a; then\n  go() ( b )\nfi\n", "go@4-4"],
  ["a.lua", "local a, b = 1, function() end\nreturn {\n  c = function() end,\n}\n", "a@1-1 b@1-1 c@3-3"],
  ["a.vue", "<template><p/></template>", ""],
  ["a.vue", '<script src="a.js"/>\n<script type="text/x-template">function no() {}</script>', ""],
  ["a.vue", "<p>😀</p><script>\nfunction a() {}\n", "a@2-2"],
])("%s %j", async (path, text, expected) => {
  expect(await rangesOf(path, text)).toBe(expected);
});

test("extended globs and regular expressions are no errors", async () => {
  const text = "f() {\n  [[ $a == --@(b|c) ]] && ls d/!(e)\n  [[ $a =~ ^(\\{[#!]?)([^]]*)$ ]]\n}\n";
  const facts = await factsOf("a.sh", text);
  expect(facts.problems).toEqual([]);
  expect(describeFacts(facts)).toContain("--@(b|c)");
});
