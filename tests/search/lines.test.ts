import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import iconv from "iconv-lite";
import { unboundedTask } from "#core/task";
import { estimateTokens } from "#core/tokens";
import { LineSearch } from "#search/lines/line-search";
import { Pattern } from "#text/pattern/pattern";
import { Connection, ToolContext } from "#tools/context";
import { runTool } from "#tools/run";
import { toolNamed } from "#tools/table";
import { Workspace } from "#workspace/workspace";
import { project, services, temporaryFolder } from "../support/project.ts";

const numbered = (count: number) => Array.from({ length: count }, (_, n) => `line${n + 1}\n`).join("");

test("a search in pieces equals a plain search of each line", () => {
  const line = fc.string({ unit: fc.constantFrom(..."ab é"), maxLength: 4 });
  const pieces = fc.array(fc.array(line, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 5 });
  const source = fc.constantFrom("ab", "^$", "^a", "b$", "a.*b", "ab|ba", "é", "a\\s+b", "x*");
  const property = fc.property(pieces, source, fc.nat(3), (groups, written, context) => {
    const limits = { skip: 0, maxListed: 99, maxQuoted: 99, context };
    const search = new LineSearch(new Pattern({ source: written, isRegex: true }), limits);
    for (const group of groups) {
      search.feed(`${group.join("\n")}\n`);
    }
    const all = groups.flat().map((text, index): [number, string] => [index + 1, text]);
    const lines = all.filter(([, text]) => new RegExp(written).test(text)).map(([number]) => number);
    const texts = new Map(all.filter(([number]) => lines.some((hit) => Math.abs(hit - number) <= context)));
    expect(search.hits).toEqual({ count: lines.length, lines, texts });
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test("plain text is found across the cut in an overlong line", () => {
  const search = new LineSearch(new Pattern({ source: "needle", isRegex: false }), {
    skip: 0,
    maxListed: 9,
    maxQuoted: 9,
    context: 0,
  });
  for (const piece of ["a\nxxnee", "dle needle x", "x\nneedle"]) {
    search.feed(piece);
  }
  expect(search.hits.lines).toEqual([2, 3]);
});

test("grep groups lines by file and marks matches among context", async () => {
  const { ok } = project({ "a.txt": numbered(9), "d/b.txt": "line4", "c.min.js": "line4" });
  expect(await ok("grep", { pattern: "line[45]", context: 1 })).toMatchInlineSnapshot(`
    "a.txt
      3 | line3
    > 4 | line4
    > 5 | line5
      6 | line6
    d/b.txt
    > 1 | line4
    c.min.js
    > 1 | line4
    4 matching lines in 3 files."
  `);
});

test("grep reads every encoding and line ending, and counts binary files", async () => {
  const text = "// 读取配置文件并返回结果\r\nint n = 1;\r\n// 如果失败就重试三次\r\n";
  const files = { gbk: iconv.encode(text, "gbk"), utf16: iconv.encode(text, "utf-16"), cr: text.replaceAll("\n", "") };
  const { ok } = project({ ...files, bom: `\uFEFF${text}`, blob: "\0重试三次" });
  for (const pattern of ["重试三次$", "^// 读取", "(?i)INT N"]) {
    expect(await ok("grep", { pattern })).toEndWith("4 matching lines in 4 files.\nFiles not fully covered: 1 binary.");
  }
  expect(await ok("grep", { pattern: "absent" })).not.toContain("No matches");
});

test("grep's limit is over all files, and its pages join up", async () => {
  const { ok } = project(
    Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`f${n + 10}`, `hit ${n}a\nhit ${n}b\n`])),
  );
  const hitsIn = (reply: string) => reply.match(/hit \w+/g)!;
  const pages = await Promise.all([0, 25, 50].map((offset) => ok("grep", { pattern: "hit", max_results: 25, offset })));
  expect(pages[0]).toContain("offset=25");
  expect(pages.flatMap(hitsIn)).toEqual(hitsIn(await ok("grep", { pattern: "hit" })));
});

test("grep says what it left out and how it read the pattern", async () => {
  const { ok } = project({ ".env": "key", "out/a": "key", ".gitignore": "out", "a.py": "x", "b.js": "x" });
  expect(await ok("grep", { pattern: "key\\|other" })).toMatchInlineSnapshot(
    `"No matches in 2 files. hidden=true adds 2 hidden files. Left out: 1 ignored path; one that you name is searched. In this syntax | means "or", and \\| is the bar itself."`,
  );
  for (const more of [{ hidden: true }, { include: ".env*" }, { path: ".env" }, { path: "out" }]) {
    expect(await ok("grep", { pattern: "key", ...more })).toContain("1 | key");
  }
  expect(await ok("grep", { pattern: "x", include: "*.{py,rb}" })).toBe("a.py\n1 | x\n1 matching line.");
});

test("a pattern that asks for a line break matches across lines", async () => {
  const { ok } = project({ a: "x\r\none\r\ntwo\r\n" });
  expect(await ok("grep", { pattern: "one\\ntw" })).toBe("a\n> 2 | one\n  3 | two\n1 matching line.");
});

test("a long line shows a window at the match", async () => {
  const { ok } = project({ a: `${"x".repeat(1e6)}NEEDLE;${"y".repeat(1e6)}` });
  expect(await ok("grep", { pattern: "NEE+DLE" })).toMatch(/^a\n1 \| \.\.\.x{80}NEEDLE;y{153}\.\.\.\n/);
});

test("grep that runs out of time says so", async () => {
  const reply = await project({ a: "x" }).ok("grep", { pattern: "x", timeout: 1e-6 });
  expect(reply).toContain("timed out");
  expect(reply).not.toContain("No matches");
});

test("find_in_file streams a large file and counts exactly", async () => {
  const { ok, refused } = project({ big: numbered(500_000), blob: "\0" }, 300);
  const reply = await ok("find_in_file", { path: "big", pattern: "line49", offset: 11_000, context: 1 });
  expect(reply).toContain("  499888 | line499888\n> 499889 | line499889");
  expect(reply).toMatch(/Showing 11001-\d+ of 11111 matching lines/);
  expect(estimateTokens(reply)).toBeLessThanOrEqual(300);
  expect(await ok("grep", { path: "big", pattern: "line", max_results: 2 })).toContain("1-2; there are more");
  expect(await ok("grep", { pattern: "line", include: "*.a,*.b" })).toContain("No file fits the glob");
  expect(await refused("find_in_file", { path: "blob", pattern: "x" })).toContain("binary");
  expect(await refused("find_in_file", { path: "big", pattern: "x", encoding: "none" })).toContain("not supported");
});

test("under a lock, a link that leads outside is not read", async () => {
  const root = temporaryFolder({ own: "word" });
  symlinkSync(join(temporaryFolder({ other: "word" }), "other"), join(root, "link"));
  const connection = new Connection({ services, workspace: new Workspace(root, { isLocked: true }), maxOutput: 999 });
  const { text } = await runTool(toolNamed("grep"), { pattern: "word" }, new ToolContext(connection, unboundedTask()));
  expect(text).toBe("own\n1 | word\n1 matching line.\nFiles not fully covered: 1 unreadable (link).");
});

test("search_files matches names at any depth, paths from the top, and else folders", async () => {
  const { ok } = project({ "a.py": "", "src/b.py": "", "src/x/c.py": "", "src/d.js": "" });
  expect(await ok("search_files", { pattern: "*.py" })).toBe("a.py\nsrc/b.py\nsrc/x/c.py\n3 files");
  expect(await ok("search_files", { pattern: "src/*.py" })).toBe("src/b.py\n1 file");
  expect(await ok("search_files", { pattern: "*.py", path: "src", offset: 1 })).toBe(
    "src/x/c.py\nShowing 2-2 of 2 files.",
  );
  expect(await ok("search_files", { pattern: "x" })).toBe("src/x/\n1 folder");
  expect(await ok("search_files", { pattern: "*.go" })).toBe("No matches.");
});

test("list_directory shows every kind of entry", async () => {
  const { ok, root } = project({ "z/a": "", ".gitignore": "b", b: "four" });
  symlinkSync("b", join(root, "link"));
  Bun.spawnSync(["mkfifo", join(root, "pipe")]);
  expect(await ok("list_directory", { path: "." })).toMatchInlineSnapshot(`
    "z/
    .gitignore 1B
    b 4B
    link -> b
    pipe (pipe)
    5 entries in ."
  `);
});
