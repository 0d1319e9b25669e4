import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { estimateTokens } from "#core/tokens";
import { expectGolden } from "../support/golden.ts";
import { project } from "../support/project.ts";

const SHOP = {
  "README.md": "# Shop\n\nSells things.\n\n## Install\n",
  "src/cart.py": '"""The cart."""\nclass Cart:\n    def total(self): pass\n',
  "src/web/app.ts": "/** Starts the server. */\nexport function start() {}\n",
  "logo.bin": new Uint8Array([0, 1]),
};

const WIDE = Object.fromEntries(
  [..."abcdefghijklmnopqrstuvwxyz"].flatMap((letter) =>
    Array.from({ length: 10 }, (_, n) => [`${letter}/m${n}.py`, `def ${letter}${n}(): pass\n`]),
  ),
);

test("the text of a folder and of its tree", async () => {
  const { ok } = project(SHOP);
  expectGolden(
    "scan-directory.txt",
    `${await ok("scan_directory", { directory: "." })}\n\n${await ok("list_directories", { directory: "." })}`,
  );
});

test("a folder over its budget is rolled up, down to its last letter", async () => {
  const text = await project(WIDE).ok("scan_directory", { directory: ".", budget: 500 });
  expect(text).toContain("z/ 10 files");
  expect(text).toContain("Rolled up");
  expect(estimateTokens(text)).toBeLessThanOrEqual(500);
});

test("JSON pages through every file, by budget and by max_files", async () => {
  const { json } = project(WIDE);
  for (const limit of [{ budget: 2000 }, { max_files: 70 }]) {
    const files: string[] = [];
    for (let offset = 0; offset !== undefined; ) {
      const page = await json("scan_directory", { directory: ".", offset, ...limit });
      files.push(...page.files.map(({ file }: any) => file));
      offset = page.next_offset;
    }
    expect(files).toEqual(Object.keys(WIDE));
  }
});

test("patterns and exclusions narrow the scan", async () => {
  const { files } = await project(SHOP).json("scan_directory", {
    directory: ".",
    pattern: "**/*.{py,ts}",
    exclude_patterns: ["web/"],
  });
  expect(files.map(({ file }: any) => file)).toEqual(["src/cart.py"]);
});

test("delta names changed and removed files only", async () => {
  const { ok, write, root } = project(SHOP);
  await ok("scan_directory", { directory: "." });
  write({ "src/cart.py": "class Basket: pass\n" });
  rmSync(join(root, "README.md"));
  const text = await ok("scan_directory", { directory: ".", delta: true });
  expect(text).toMatch(/Removed \(1\): README\.md[\s\S]*Basket/);
  expect(text).not.toContain("app.ts");
});

test("rules that ignore everything are set aside outside a repository, and reported inside one", async () => {
  const { ok, git } = project({ ".gitignore": "/*\n", "a.py": "def found(): pass\n" });
  expect(await ok("scan_directory", { directory: "." })).toContain("found");
  git("init", "-q");
  expect(await ok("scan_directory", { directory: "." })).toContain("ignore rules leave out everything");
  expect(await ok("grep", { pattern: "found" })).toContain("ignore rules leave out everything");
});
