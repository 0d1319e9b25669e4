import { expect, test } from "bun:test";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { project, writeFiles } from "../support/project.ts";
import { bytesOf, environment, freshState, idIn, mark, refusal, remove, treeOf } from "./support.ts";

test("random changes, undone in reverse, give back every tree on the way", async () => {
  using _ = freshState();
  const path = fc.constantFrom("a.txt", "gbk.txt", "run", "d", "d/b.txt", "d/e", "d/link", "n", "n/m/new.txt", "empty");
  const content = fc.constantFrom("x\n", "x\ny", "é\r\n", "");
  const call = (tool: string, input: Record<string, fc.Arbitrary<unknown>>) =>
    fc.tuple(fc.constant(tool), fc.record(input));
  const transfer = { source: path, destination: path, overwrite: fc.boolean() };
  const step = fc.oneof(
    call("write_file", { path, content }),
    call("append_to_file", { path, content }),
    call("insert_at_line", { path, content, line_number: fc.integer({ min: 1, max: 2 }) }),
    call("apply_edits", { edits: fc.array(fc.record({ path, content }), { minLength: 2, maxLength: 3 }) }),
    call("move_file", transfer),
    call("copy_file", transfer),
    call("batch_delete", { paths: fc.array(path, { minLength: 1, maxLength: 2 }) }),
  );
  let undone = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 14 }), async (steps) => {
    const gbk = Buffer.from("2f2f20b6c1c8a1c5e4d6c30d0a780a", "hex");
    const p = project({ "a.txt": "one\r\n", "gbk.txt": gbk, run: "\0binary", "d/b.txt": "\uFEFFtwo", "d/e/c": "3" });
    chmodSync(join(p.root, "run"), 0o750);
    mkdirSync(join(p.root, "empty"), 0o700);
    symlinkSync("../a.txt", join(p.root, "d/link"));
    const history: [number, object][] = [];
    for (const [tool, input] of steps) {
      const before = treeOf(p.root);
      let reply = await p.call(tool, input);
      if (tool === "batch_delete" && !reply.isError) {
        reply = await p.call("confirm_deletions", { deletion_id: idIn(reply.text, "deletion_id") });
      }
      expect(reply.text).not.toContain("Internal error");
      if (reply.text.includes("change_id=")) {
        history.unshift([idIn(reply.text), before]);
      } else {
        expect(treeOf(p.root)).toEqual(before);
      }
    }
    for (const [change_id, before] of history) {
      await p.ok("undo", { change_id });
      expect(treeOf(p.root)).toEqual(before as never);
      undone++;
    }
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.UNDO_RUNS ?? 25) });
  expect(undone).toBeGreaterThan(75);
}, 300_000);

test("the list is this workspace's, and an undo can be undone", async () => {
  using _ = freshState();
  const [p, other] = [project({ a: "1" }), project()];
  await p.ok("write_file", { path: "a", content: "2" });
  await other.ok("write_file", { path: "elsewhere", content: "" });
  expect(await p.ok("undo", { change_id: 1 })).toBe(
    "Undid change 1 (write_file). change_id=3\n  restored a version=83dcefb7",
  );
  expect((await p.ok("undo")).replace(/\S+Z /g, "")).toBe(
    "Newest first:\nchange_id=3 undo of 1: a\nchange_id=1 write_file: a (undone by 3)",
  );
  expect(await refusal(p, "undo", { change_id: 1 })).toContain("already undone");
  await p.ok("undo", { change_id: 3 });
  expect(bytesOf(p, "a").toString()).toBe("2");
});

test("undo overwrites no later work, and undoes none of a batch if one file has changed", async () => {
  const p = project({ a: "1", b: "1", gone: "1", "d/x": "1", from: "1" });
  const changes = [
    await p.ok("apply_edits", {
      edits: [
        { path: "a", content: "2" },
        { path: "b", content: "2" },
      ],
    }),
    await remove(p, "gone"),
    await p.ok("copy_file", { source: "d", destination: "copy" }),
    await p.ok("move_file", { source: "from", destination: "to" }),
  ];
  p.write({ a: "later", gone: "later", "copy/y": "later", from: "later" });
  for (const reply of changes) {
    expect(await refusal(p, "undo", { change_id: idIn(reply) })).toContain("has changed since");
  }
});

test("the state is this user's alone", async () => {
  using state = freshState();
  const p = project({ a: "1", b: "1" });
  await p.ok("write_file", { path: "a", content: "2" });
  await mark(p, "b");
  for (const name of ["", ...readdirSync(state.folder, { recursive: true })] as string[]) {
    expect([name, statSync(join(state.folder, name)).mode & 0o077]).toEqual([name, 0]);
  }
});

test("an unwritable state folder blocks neither editing nor deleting", async () => {
  const p = project({ a: "1", b: "1" });
  using _ = environment({ XDG_STATE_HOME: join(project({ file: "" }).root, "file") });
  for (const reply of [await p.ok("write_file", { path: "a", content: "2" }), await remove(p, "b")]) {
    expect([reply.includes("no undo"), reply.includes("change_id")]).toEqual([true, false]);
  }
  expect(Object.keys(treeOf(p.root))).toEqual(["a"]);
});

test("corrupt state is reported and skipped, and editing goes on", async () => {
  using state = freshState();
  const p = project({ a: "first", b: "second" });
  await p.ok("write_file", { path: "a", content: "x" });
  await p.ok("write_file", { path: "b", content: "x" });
  const deletion_id = await mark(p, "a");
  const second = readFileSync(join(state.folder, "journal/2.change"), "utf8").replace(/second$/, "secand");
  const junk = "junk ".repeat(100);
  writeFiles(state.folder, {
    "journal/1.change": junk,
    "journal/2.change": second,
    "write.lock": junk,
    "unfinished/a.json": "{",
    [`deletions/${deletion_id}.json`]: junk,
  });
  expect(await p.ok("undo")).toContain("change_id=1 corrupt, skipped");
  expect(await refusal(p, "undo", { change_id: 1 })).toContain("corrupt");
  expect(await refusal(p, "undo", { change_id: 2 })).toContain("corrupt");
  expect(await refusal(p, "confirm_deletions", { deletion_id })).toContain("corrupt");
  expect(await p.ok("write_file", { path: "a", content: "y" })).toContain("change_id=3");
});

test("changes expire, and their numbers are not given again", async () => {
  using state = freshState();
  const p = project();
  await p.ok("write_file", { path: "a", content: "1" });
  const longAgo = new Date(Date.now() - 15 * 24 * 3600 * 1000);
  utimesSync(join(state.folder, "journal/1.change"), longAgo, longAgo);
  expect(await p.ok("write_file", { path: "b", content: "1" })).toContain("change_id=2");
  expect(await p.refused("undo", { change_id: 1 })).toContain("no change 1");
});

test("the oldest changes go when the journal is full", async () => {
  using state = freshState();
  const p = project({ a: "x".repeat(300_000) });
  for (const name of ["journal/1.change", "journal/2.change"]) {
    writeFiles(state.folder, { [name]: "" });
    truncateSync(join(state.folder, name), 600 * 1024 * 1024);
  }
  await p.ok("write_file", { path: "a", content: "" });
  expect(readdirSync(join(state.folder, "journal")).sort()).toEqual(["2.change", "3.change"]);
});

test("a deletion too large to keep says so when it is marked", async () => {
  const p = project({ big: "" });
  truncateSync(join(p.root, "big"), 300 * 1024 * 1024);
  const marked = await p.ok("delete_file", { path: "big" });
  expect(marked).toContain("no undo");
  expect(await p.ok("confirm_deletions", { deletion_id: idIn(marked, "deletion_id") })).toContain("no undo");
});

function installFixtures(stateFolder: string, root: string, format: number) {
  const fixtures = join(import.meta.dir, "fixtures/format-1");
  for (const name of new Bun.Glob("*/*").scanSync(fixtures)) {
    const text = readFileSync(join(fixtures, name), "utf8").replaceAll("/project", root);
    writeFiles(stateFolder, { [name]: text.replace('"format":1', `"format":${format}`) });
  }
}

const AFTER_FIXTURES = {
  "a.txt": "new\n",
  "made/moved.txt": "moved\n",
  "created.txt": "created\n",
  "marked.txt": "marked\n",
};

test("format 1 of the journal and of marks is read", async () => {
  using state = freshState();
  const p = project(AFTER_FIXTURES);
  installFixtures(state.folder, p.root, 1);
  await p.ok("confirm_deletions", { deletion_id: 123456789 });
  for (const change_id of [3, 2, 1]) {
    await p.ok("undo", { change_id });
  }
  expect(treeOf(p.root)).toEqual({
    "a.txt": expect.stringMatching(/ old\n$/),
    "d/": "755",
    "d/link": "-> run.sh",
    "d/run.sh": "755 echo 1\n",
    "moved.txt": expect.stringMatching(/ moved\n$/),
  });
});

test("a newer format is refused", async () => {
  using state = freshState();
  const p = project(AFTER_FIXTURES);
  installFixtures(state.folder, p.root, 2);
  expect(await refusal(p, "undo", { change_id: 1 })).toContain("newer Scanwright");
  expect(await refusal(p, "confirm_deletions", { deletion_id: 123456789 })).toContain("newer Scanwright");
});

test("a mark expires", async () => {
  using state = freshState();
  const p = project({ a: "1" });
  const deletion_id = await mark(p, "a");
  const file = join(state.folder, `deletions/${deletion_id}.json`);
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), expires: Date.now() - 1 }));
  expect(await refusal(p, "confirm_deletions", { deletion_id })).toContain("expires");
});

test("a refusal names the later changes that stand in the way", async () => {
  using _ = freshState();
  const p = project({ a: "0", b: "0" });
  const write = async (path: string, content: string) => idIn(await p.ok("write_file", { path, content }));
  const [first, second] = [await write("a", "1"), await write("a", "2"), await write("b", "1")];
  await p.ok("undo", { change_id: await write("a", "3") });
  expect(await p.refused("undo", { change_id: first })).toContain(`Undo the later changes first (${second}),`);
});

test("the id of another project's change is refused as such, and no grant is suggested", async () => {
  using _ = freshState();
  const [here, there] = [project(), project({ a: "0" })];
  const change_id = idIn(await there.ok("write_file", { path: "a", content: "1" }));
  const reply = await here.refused("undo", { change_id });
  expect(reply).toContain("another workspace");
  expect(reply).not.toContain("allow_external_write");
  expect(readFileSync(join(there.root, "a"), "utf8")).toBe("1");
});
