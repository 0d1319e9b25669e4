import { expect, test } from "bun:test";
import { logBinomialTail } from "#review/divergence/patterns";
import { expectGolden } from "../support/golden.ts";
import { project } from "../support/project.ts";
import { DATABASE, FORGETFUL } from "./peers.ts";

const divergenceIn = (files: Record<string, string>) => project(files).ok("find_divergence", { directory: "." });

test("the odd ones out are named, with the count and three peers", async () => {
  const work = project({
    "db.py": DATABASE + FORGETFUL,
    "more.py": "from db import open_tx as begin\n\ndef save_more():\n    begin()\n",
  });
  expectGolden("review/divergence.txt", await work.ok("find_divergence", { directory: "." }));
  const page = await work.json("find_divergence", { directory: ".", max_findings: 1 });
  expect(page).toMatchObject({ truncated: true, next_offset: 1 });
  expect(page.findings).toMatchObject([{ name: "save_bad", missing: { name: "commit_tx" }, callers: 13 }]);
});

test("another name alone is no other role", async () => {
  expect(await divergenceIn({ "db.py": DATABASE + FORGETFUL.replace("save_bad", "purge") })).toContain("purge calls");
});

test.each([
  ["consistent code", ""],
  ["an extra call", "def save_x():\n    open_tx()\n    job3()\n    commit_tx()\n"],
  ["a helper", "def finish():\n    commit_tx()\ndef save_x():\n    open_tx()\n    finish()\n"],
  ["a callback", "def save_x(later):\n    open_tx()\n    later(commit_tx)\n"],
  ["an unknown receiver", "def save_x(db):\n    open_tx()\n    db.commit_tx()\n"],
  ["a caller that does it", "def save_x():\n    open_tx()\ndef save_all():\n    save_x()\n    commit_tx()\n"],
  ["a variant", "def commit_tx_later(): pass\ndef save_x():\n    open_tx()\n    commit_tx_later()\n"],
  ["another role", "class Scope:\n    def enter(self):\n        open_tx()\n"],
])("%s is no divergence", async (_name, code) => {
  expect(await divergenceIn({ "db.py": DATABASE + code })).toStartWith("No divergence");
});

test("tests are not judged", async () => {
  const files = { "db.py": DATABASE, "test_db.py": `from db import *\n${FORGETFUL}` };
  expect(await divergenceIn(files)).toStartWith("No divergence");
});

test("the binomial tail is right, also far below the smallest float", () => {
  expect(Math.exp(logBinomialTail(8, 10, 0.5))).toBeCloseTo(56 / 1024, 10);
  expect(logBinomialTail(1000, 1000, 0.01)).toBeCloseTo(1000 * Math.log(0.01), 6);
});
