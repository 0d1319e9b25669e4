import { expect, test } from "bun:test";
import { existsSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bytesOf, environment, freshState, idIn, mark, refusal, remove, treeOf } from "../files/support.ts";
import { project, temporaryFolder } from "../support/project.ts";

const locked = (files = {}) => project(files, Number.POSITIVE_INFINITY, { isLocked: true });

test("no link leads a change out, not even a dangling one", async () => {
  const [p, outside] = [project({ a: "1" }), temporaryFolder({ kept: "1" })];
  symlinkSync(outside, join(p.root, "out"));
  symlinkSync(join(outside, "new"), join(p.root, "dangling"));
  symlinkSync("out/../escaped", join(p.root, "roundabout"));
  symlinkSync("loop", join(p.root, "loop"));
  for (const path of ["out/x/y", "dangling", "roundabout", "../x", "sub/.git/config"]) {
    expect(await refusal(p, "write_file", { path, content: "x" })).toContain("outside the workspace");
    await refusal(p, "copy_file", { source: "a", destination: path, overwrite: true });
  }
  await refusal(p, "delete_file", { path: "out/kept" });
  expect(await refusal(p, "write_file", { path: "loop", content: "x" })).toContain("loop");
  await remove(p, "out");
  expect(readdirSync(outside)).toEqual(["kept"]);
});

test("a grant serves one change, and neither a failure nor a dry run uses it up", async () => {
  const [p, outside] = [project(), temporaryFolder({ a: "1" })];
  const edit = { path: join(outside, "a"), old_string: "1", new_string: "2" };
  await p.ok("allow_external_write", { path: outside });
  await p.refused("edit_file", { ...edit, old_string: "absent" });
  await p.ok("edit_file", { ...edit, dry_run: true });
  expect(await p.ok("get_workspace_info")).toContain(`Open grants: ${outside}`);
  const change_id = idIn(await p.ok("edit_file", edit));
  expect(await p.refused("undo", { change_id })).toContain("outside the workspace");
});

test("confirming checks the sandbox again", async () => {
  const p = project({ "d/a": "1", "e/b": "2" });
  const deletion_id = await mark(p, "d/a");
  await p.ok("set_workspace_root", { path: "e" });
  expect(await refusal(p, "confirm_deletions", { deletion_id })).toContain("outside the workspace");
});

test("a folder swapped for a link after marking leads no deletion or undo out", async () => {
  const [p, outside] = [project({ "d/a": "1" }), temporaryFolder({ a: "2" })];
  const change_id = idIn(await p.ok("write_file", { path: "d/a", content: "2" }));
  const deletion_id = await mark(p, "d/a");
  renameSync(join(p.root, "d"), join(p.root, "old"));
  symlinkSync(outside, join(p.root, "d"));
  const before = treeOf(outside);
  await p.refused("confirm_deletions", { deletion_id });
  await p.refused("undo", { change_id });
  expect(treeOf(outside)).toEqual(before);
});

test("no grant lets the root, its parent or home go", async () => {
  const base = temporaryFolder({ "outer/ws/a": "1", "home/a": "1" });
  using _ = environment({ HOME: join(base, "home") });
  const p = project();
  await p.ok("set_workspace_root", { path: join(base, "outer/ws") });
  await p.ok("allow_external_write", { path: base });
  for (const path of [".", "..", "~", ""]) {
    expect(await p.refused("delete_file", { path })).toContain("cannot be deleted");
    await p.refused("move_file", { source: path, destination: join(base, "elsewhere") });
  }
});

test("a nested repository's history needs a grant to be deleted", async () => {
  const p = project({ "vendor/lib/.git/HEAD": "ref" });
  expect(await refusal(p, "delete_file", { path: "vendor" })).toContain(".git");
  await p.ok("allow_external_write", { path: "vendor/lib/.git" });
  await remove(p, "vendor");
  expect(treeOf(p.root)).toEqual({});
});

test("the journal cannot be written through the tools", async () => {
  using state = freshState();
  const p = project();
  await p.ok("set_workspace_root", { path: join(state.folder, "..") });
  expect(await p.refused("write_file", { path: "scanwright/unfinished/a.json", content: "{}" })).toContain("journal");
});

test("with the sandbox off, relative paths fail and every write says so", async () => {
  const p = project();
  await p.ok("set_workspace_root", { path: "" });
  expect(await p.refused("read_file", { path: "a" })).toContain("set_workspace_root");
  expect(await p.ok("write_file", { path: join(p.root, "a"), content: "1" })).toContain("no sandbox");
});

test("--lock reads nothing outside, and the root only narrows", async () => {
  const [p, outside] = [locked({ "sub/a": "1", b: "2", ".git/config": "secret" }), temporaryFolder({ s: "secret" })];
  symlinkSync(join(outside, "s"), join(p.root, "link"));
  for (const path of ["link", ".git/config", join(outside, "s"), join(outside, "missing")]) {
    expect(await p.refused("read_file", { path })).toContain("--lock");
    await refusal(p, "copy_file", { source: path, destination: "stolen" });
  }
  expect(await p.ok("read_multiple_files", { paths: ["link"] })).not.toContain("secret");
  expect(await p.ok("get_file_info", { path: "link" })).toContain("link: symbolic link");
  await p.refused("allow_external_write", { path: outside });
  await p.refused("set_workspace_root", { path: "" });
  await p.ok("set_workspace_root", { path: "sub" });
  await p.refused("set_workspace_root", { path: p.root });
  await p.refused("read_file", { path: "../b" });
});

test("a root that is named through a link takes both spellings", async () => {
  const p = project({ "real/a": "1" });
  symlinkSync("real", join(p.root, "alias"));
  await p.ok("set_workspace_root", { path: "alias" });
  await p.ok("write_file", { path: join(p.root, "alias/b"), content: "2" });
  expect(await p.ok("read_file", { path: join(p.root, "real/b") })).toStartWith("b: 1 line");
});

test("NFC finds a name in NFD, and makes no second file", async () => {
  const [composed, decomposed] = ["café/é.txt".normalize("NFC"), "café/é.txt".normalize("NFD")];
  const p = project({ [decomposed]: "1" });
  await p.ok("write_file", { path: composed, content: "2" });
  expect([bytesOf(p, decomposed).toString(), readdirSync(p.root).length]).toEqual(["2", 1]);
  expect(existsSync(join(p.root, decomposed))).toBe(true);
});
