import { expect, test } from "bun:test";
import { statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { estimateTokens } from "#core/tokens";
import { fixture } from "../support/facts.ts";
import { expectGolden } from "../support/golden.ts";
import { project } from "../support/project.ts";

const CART = fixture("sample.py");
const withoutHeader = (text: string) => text.slice(text.indexOf("\n") + 1);
const manyFunctions = (count: number) =>
  Array.from(
    { length: count },
    (_, n) => `def step_${n}(value):\n    """第 ${n} 步。"""\n    if value:\n        return run_${n}(value)\n`,
  ).join("");

test.each([
  ["outline", {}],
  ["excerpts", { condense: false, show_complexity: true }],
  ["small", { budget: 120 }],
  ["focus", { focus: "count" }],
])("the text of %s", async (name, options) => {
  expectGolden(
    `scan-${name}.txt`,
    await project().ok("scan_file_content", { content: CART, filename: "cart.py", ...options }),
  );
});

test("the outline is the same however the file was saved", async () => {
  const text = `# 购物车里所有商品的总价格\n\n${CART}`;
  const { ok } = project({
    "a.py": text,
    "b.PY": iconv.encode(text.replaceAll("\n", "\r\n"), "gbk"),
    "c.py": iconv.encode(text, "utf-16le", { addBOM: true }),
    "d.py": `\uFEFF${text.replaceAll("\n", "\r")}`,
  });
  const outlines = await Promise.all(
    ["a.py", "b.PY", "c.py", "d.py"].map((file_path) => ok("scan_file", { file_path })),
  );
  expect(new Set(outlines.map(withoutHeader)).size).toBe(1);
});

test.each([100, 300, 1500, 5000])("a budget of %d bounds the reply and is used", async (budget) => {
  const { ok } = project({ "a.py": manyFunctions(300) });
  for (const output_format of ["tree", "json"]) {
    const tokens = estimateTokens(
      await ok("scan_file", {
        file_path: "a.py",
        budget: Math.max(budget, output_format === "json" ? 300 : 0),
        output_format,
      }),
    );
    expect(tokens).toBeLessThanOrEqual(Math.max(budget, 300));
    expect(tokens).toBeGreaterThan(budget * 0.7);
  }
});

test("JSON pages through every symbol, also inside one class", async () => {
  const { json } = project({ "a.py": `class A:\n${manyFunctions(60).replace(/^(?=.)/gm, "    ")}` }, 600);
  const names = new Set();
  for (let offset = 0; offset !== undefined; ) {
    const page = await json("scan_file", { file_path: "a.py", offset });
    for (const child of page.structures[0].children) {
      names.add(child.name);
    }
    offset = page.next_offset;
  }
  expect(names.size).toBe(60);
});

test("focus takes paths, lines and lists, and an ambiguous name lists selectors that work", async () => {
  const { ok, refused } = project({
    "a.go": "package a\n\nfunc (a A) Run() { first() }\n\nfunc (b *B) Run() { second() }\n",
  });
  for (const focus of ["B.Run", "B::Run", "(*B).Run", "Run@5", "@5", "B.Run @5", "b.run"]) {
    expect(await ok("scan_file", { file_path: "a.go", focus })).toEndWith(
      "- A.Run @3\n- B.Run @5\n5 | func (b *B) Run() { second() }",
    );
  }
  expect(await ok("scan_file", { file_path: "a.go", focus: "A.Run, B.Run" })).toMatch(/first[\s\S]*second/);
  expect(await refused("scan_file", { file_path: "a.go", focus: "Run" })).toMatch(/A\.Run@3[\s\S]*B\.Run@5/);
  expect(await refused("scan_file", { file_path: "a.go", focus: "Walk" })).toContain("no symbol");
});

test("a focus over its budget says where to read on", async () => {
  const { ok } = project({ "a.py": `def long():\n${"    call()\n".repeat(500)}` });
  expect(await ok("scan_file", { file_path: "a.py", focus: "long", budget: 200 })).toMatch(
    /\[Lines (\d+)-501 left out to fit: read_file with offset=\1\.\]$/,
  );
});

test("delta shows only what changed, and only when asked", async () => {
  const { ok, write } = project({ "a.py": "def a():\n    one()\ndef b():\n    two()\ndef c(): pass\n" });
  await ok("scan_file", { file_path: "a.py" });
  expect(await ok("scan_file", { file_path: "a.py", delta: true })).toContain("Unchanged");
  write({ "a.py": "def a():\n    one()\ndef b():\n    three()\n" });
  expect(
    withoutHeader(await ok("scan_file", { file_path: "a.py", delta: true }))
      .split("\n")
      .slice(1),
  ).toEqual(["Removed: c", "- b () @3-4", "   three()"]);
  expect(await ok("scan_file", { file_path: "a.py" })).toContain("one()");
});

test("a change that keeps size and time is still seen", async () => {
  const { ok, write, root } = project({ "a.py": "def aaa(): pass\n" });
  await ok("scan_directory", { directory: "." });
  const { atime, mtime } = statSync(join(root, "a.py"));
  write({ "a.py": "def bbb(): pass\n" });
  utimesSync(join(root, "a.py"), atime, mtime);
  expect(await ok("scan_directory", { directory: "." })).toContain("bbb");
});

test("a file without an outline says why", async () => {
  const { ok } = project({
    "a.py": new Uint8Array([0, 1, 2, 0, 0, 3]),
    "a.xyz": "text",
    "big.py": "#".repeat(17 * 2 ** 20),
    "bad.py": "def f(:\n",
  });
  expect(await ok("scan_file", { file_path: "a.py" })).toContain("binary");
  expect(await ok("scan_file", { file_path: "a.xyz" })).toMatch(/^a\.xyz 4B, rw-.*\nNo outline/);
  expect(await ok("scan_file", { file_path: "big.py" })).toContain("over the limit of 16MB");
  expect(await ok("scan_file", { file_path: "bad.py" })).toContain(
    "Partial: parsed with errors (syntax error at line 1",
  );
});

test("commits are counted, and active mode favours what was just edited", async () => {
  const busy =
    "def busy(a):\n    for x in a:\n        if x:\n            if x.b:\n                deep_busy(x, y, z)\n";
  const calm = (call: string) => `def calm(a):\n    if a:\n        if a:\n            ${call}()\n`;
  const { ok, git, write, root } = project({ "a.py": busy + calm("old") });
  git("init", "-q");
  git("add", ".");
  Bun.spawnSync(["git", "-c", "user.name=T", "-c", "user.email=t@example.invalid", "commit", "-qm", "old"], {
    cwd: root,
    env: { ...process.env, GIT_COMMITTER_DATE: new Date(Date.now() - 80 * 86_400_000).toISOString() },
  });
  write({ "a.py": busy + calm("deep_calm") });
  expect(await ok("scan_file", { file_path: "a.py" })).toMatch(/1 commit\/90d[\s\S]*deep_busy/);
  expect(await ok("scan_file", { file_path: "a.py", mode: "active" })).toContain("deep_calm");
});

test("names share lines before any is left out, and each works as a focus", async () => {
  const fields = Array.from({ length: 60 }, (_, n) => `LIMIT_${n} = ${n}\n`).join("");
  const { ok } = project({ "a.py": manyFunctions(30), "b.py": fields + manyFunctions(30) });
  for (const file_path of ["a.py", "b.py"]) {
    const names = (await ok("scan_file", { file_path, depth: "quick" })).match(/step_\d+@\d+/g) ?? [];
    expect(names).toHaveLength(30);
    expect(await ok("scan_file", { file_path, focus: names[7] })).toContain("return run_7(value)");
  }
});
