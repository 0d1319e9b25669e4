import { expect, test } from "bun:test";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { unboundedTask } from "#core/task";
import { type WalkOptions, walk } from "#workspace/walk";
import { type Files, git, temporaryFolder, writeFiles } from "../support/project.ts";

const filesOf = async (root: string, options: WalkOptions = {}) => (await walk(root, options, unboundedTask())).files;
const empty = (paths: string) => Object.fromEntries(paths.split(" ").map((path) => [path, ""]));

function repository(files: Files, ...initFlags: string[]) {
  const root = temporaryFolder(files);
  git(root, "init", "-q", "--template=", ...initFlags);
  return root;
}

function gitFiles(folder: string) {
  return git(folder, "ls-files", "-z", "-co", "--exclude-standard").split("\0").filter(Boolean).sort();
}

async function expectAsGit(folder: string) {
  expect(await filesOf(folder)).toEqual(gitFiles(folder));
}

test("generated trees and rules agree with git", async () => {
  const folder = fc.array(fc.constantFrom("a", "b", "ab", "é"), { maxLength: 3 });
  const name = fc.constantFrom("x.c", "y.c", "x.o", "X.O", "#x", "!x", "x ", "[x]", "ü", "a.b", "-");
  const file = fc.tuple(folder, name).map((parts) => parts.flat().join("/"));
  const segment = fc.constantFrom(
    ...String.raw`a b ab é * * ** ** *** ? ?? a* *b *.c *.o x.* x.c [a-b] [!a] [^x].c [[:alpha:]] [[:upper:]]* [x] \[x] [ []-] [b-a] \#x #x \!x {a,b} *.* \ `.split(
      " ",
    ),
    "x\\ ",
  );
  const rule = fc
    .tuple(
      fc.constantFrom("", "", "!"),
      fc.constantFrom("", "", "/"),
      fc.array(segment, { minLength: 1, maxLength: 3 }).map((names) => names.join("/")),
      fc.constantFrom("", "", "", "/", "  ", "\r"),
    )
    .map((parts) => parts.join(""));
  const rules = fc.array(rule, { minLength: 1, maxLength: 6 }).map((lines) => lines.join("\n"));
  const ignoreFile = fc.constantFrom(".gitignore", "a/.gitignore", "a/b/.gitignore", ".git/info/exclude");
  const tree = fc.record({
    files: fc.uniqueArray(file, { minLength: 25, maxLength: 40 }),
    ignoreFiles: fc.dictionary(ignoreFile, rules, { minKeys: 1 }),
    trackedCount: fc.nat(5),
  });
  const property = fc.asyncProperty(tree, async ({ files, ignoreFiles, trackedCount }) => {
    const root = repository({ ...Object.fromEntries(files.map((path) => [path, ""])), ...ignoreFiles });
    git(root, "--literal-pathspecs", "add", "-f", "--", ...files.slice(0, trackedCount));
    await expectAsGit(root);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 80) });
});

test.each([
  ["version 2", [], ["--index-version", "2"]],
  ["version 4", [], ["--index-version", "4"]],
  ["split", [], ["--split-index"]],
  ["SHA-256", ["--object-format=sha256"], ["--index-version", "4"]],
])("tracked files are listed though ignored, with an index that is %s", async (_kind, initFlags, indexFlags) => {
  const many = Array.from({ length: 200 }, (_, n) => `out/${"long".repeat(40)}/${n}.log`).join(" ");
  const root = repository({ ...empty(`${many} a.log z.log`), ".gitignore": "*.log\nout/\n" }, ...initFlags);
  git(root, "add", "-f", ".");
  git(root, "config", "splitIndex.maxPercentChange", "100");
  git(root, "update-index", ...indexFlags);
  writeFiles(root, { ...empty("intended.log out/new.txt"), "a.log": "changed" });
  git(root, "add", "-f", "a.log");
  git(root, "add", "-f", "-N", "intended.log");
  git(root, "rm", "-q", "--cached", "z.log");
  await expectAsGit(root);
  git(root, "rm", "-qr", "--cached", "out");
  expect(await filesOf(root)).toEqual([".gitignore", "a.log", "intended.log"]);
});

test("a damaged index tracks nothing", async () => {
  const root = repository({ ...empty("a.log b"), ".gitignore": "*.log", ".git/index": "DIRC\0\0\0\x02\x7f\0\0\0abc" });
  expect(await filesOf(root)).toEqual([".gitignore", "b"]);
});

test("parent rules apply in a subfolder, with a BOM and CRLF", async () => {
  const root = repository({ ...empty("p/q/a.o p/q/b p/q/c p/q/r/c"), ".gitignore": "\uFEFF*.o\r\n/p/q/c\r\n" });
  expect(await filesOf(join(root, "p/q"))).toEqual(["b", "r/c"]);
  await expectAsGit(root);
});

test("the user's excludes file is found by default, by setting and through includes", async () => {
  const root = repository(empty("a b c"));
  const home = process.env.HOME!;
  try {
    writeFiles(home, { "config/git/ignore": "a", "my ignore": "b", other: "c" });
    expect(await filesOf(root)).toEqual(["b", "c"]);
    writeFiles(home, { ".gitconfig": '[Core]\n\texcludesFile = "~/my ignore" ; why\n' });
    expect(await filesOf(root)).toEqual(["a", "c"]);
    writeFiles(home, {
      ".gitconfig": `[includeIf "gitdir:${root}/"]\npath = work\n[includeIf "gitdir:/elsewhere/"]\npath = play\n`,
      work: "[core] excludesfile = ~/other",
      play: "[core] excludesfile = ~/none",
    });
    expect(await filesOf(root)).toEqual(["a", "b"]);
    await expectAsGit(root);
  } finally {
    rmSync(join(home, ".gitconfig"));
    rmSync(join(home, "config/git"), { recursive: true });
  }
});

test("core.ignoreCase folds rules", async () => {
  const root = repository({ ...empty("A.LOG Kept.log b"), ".gitignore": "*.Log" });
  git(root, "config", "core.ignoreCase", "true");
  git(root, "add", "-f", "Kept.log");
  await expectAsGit(root);
});

test("a worktree has its own index and shares info/exclude", async () => {
  const root = repository({ ...empty("kept.log"), ".git/info/exclude": "*.log" });
  git(root, "add", "-f", ".");
  git(root, "commit", "-qm", "first");
  const worktree = join(temporaryFolder(), "tree");
  git(root, "worktree", "add", "-q", worktree);
  writeFiles(worktree, empty("new.log new.c"));
  expect(await filesOf(worktree)).toEqual(["kept.log", "new.c"]);
});

test("a nested repository follows its own rules, unless the outer one ignores it", async () => {
  const root = repository({ ...empty("in/a.o in/b.c hidden/c"), ".gitignore": "*.o\nhidden", "in/.gitignore": "*.c" });
  git(join(root, "in"), "init", "-q");
  git(join(root, "hidden"), "init", "-q");
  expect(await filesOf(root)).toEqual([".gitignore", "in/.gitignore", "in/a.o"]);
});

test("an ignored folder is listed when it is named", async () => {
  const root = repository({ ...empty("dist/js/a.js logs/b"), ".gitignore": "dist\n*.js\nlogs/*" });
  expect(await filesOf(join(root, "dist"))).toEqual(["js/a.js"]);
  expect(await filesOf(join(root, "dist/js"))).toEqual(["a.js"]);
  expect(await filesOf(join(root, "logs"))).toEqual(["b"]);
});

test("installed packages are dropped only outside a repository", async () => {
  const files = empty("node_modules/a __pycache__/b env/pyvenv.cfg venv/own.py build/c");
  const root = temporaryFolder(files);
  expect(await filesOf(root)).toEqual(["build/c", "venv/own.py"]);
  expect(await filesOf(join(root, "env"))).toEqual(["pyvenv.cfg"]);
  expect(await filesOf(root, { respectGitignore: false })).toHaveLength(5);
  await expectAsGit(repository(files));
});

test("outside a repository, ignore files count up to the boundary", async () => {
  const root = temporaryFolder({ ...empty("src/a.o src/b"), ".gitignore": "*.o" });
  expect(await filesOf(join(root, "src"), { boundary: root })).toEqual(["b"]);
  expect(await filesOf(join(root, "src"))).toEqual(["a.o", "b"]);
});

test("only links to files are listed, and never a pipe", async () => {
  const root = temporaryFolder(empty("d/a"));
  for (const [name, target] of Object.entries({ file: "d/a", folder: "d", broken: "none", loop: "loop" })) {
    symlinkSync(target, join(root, name));
  }
  Bun.spawnSync(["mkfifo", join(root, "pipe")]);
  expect(await walk(root, {}, unboundedTask())).toMatchObject({ files: ["d/a", "file"], links: ["file"] });
});

test("globs and exclusions narrow a walk", async () => {
  const root = temporaryFolder(empty("a.py OLD.PY b.ts src/c.py src/gen/d.py app/[id]/e.ts"));
  expect(await filesOf(root, { pattern: "*.{py,ts}" })).toEqual(["OLD.PY", "a.py", "b.ts"]);
  expect(await filesOf(root, { pattern: "./src/**/*.py", exclude: ["gen/"] })).toEqual(["src/c.py"]);
  expect(await filesOf(root, { pattern: "app/[id]/*" })).toEqual(["app/[id]/e.ts"]);
  expect((await walk(root, { exclude: ["/app"] }, unboundedTask())).folders).toEqual(["src", "src/gen"]);
  await expect(filesOf(root, { pattern: "*.{py" })).rejects.toThrow("not closed");
  await expect(filesOf(root, { pattern: `${root}/*.py` })).rejects.toThrow("relative");
});

test("a rule with many stars ends", async () => {
  const root = temporaryFolder(empty(`${"a".repeat(200)}cb`));
  writeFileSync(join(root, ".gitignore"), `${"*a".repeat(40)}b`);
  expect(await filesOf(root)).toHaveLength(2);
});

test("a walk past its deadline says what it did not reach", async () => {
  const found = await walk(temporaryFolder(empty("a d/b")), {}, { ...unboundedTask(), deadline: 0 });
  expect(found).toMatchObject({ files: ["a"], unreached: ["d"] });
});
