import { afterAll, beforeAll, expect, test } from "bun:test";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { retrying } from "#workspace/write/disk";
import { bytesOf, freshState, idIn, mark, treeOf } from "../files/support.ts";
import { project } from "../support/project.ts";
import { atStep, FILES, intercept, SCENARIOS, type Scenario, systemError } from "./faults.ts";

/** A kill takes a process, and a move between devices has a hundred steps, so ALL_FAULTS=1 asks for those. */
const FAILED = Object.keys(SCENARIOS).filter((name) => process.env.ALL_FAULTS || !SCENARIOS[name]!.pinned);
const KILLED = process.env.ALL_FAULTS ? FAILED : ["batch"];
const counts = { faults: 0, kills: 0 };
const bundleFolder = mkdtempSync(join(tmpdir(), "scanwright-test-"));
const KILLED_CALL = join(bundleFolder, "killed-call.js");

beforeAll(() => {
  const built = Bun.spawnSync([
    process.execPath,
    "build",
    "--target=bun",
    "--splitting",
    "--external=oxc-parser",
    `--outdir=${bundleFolder}`,
    join(import.meta.dir, "killed-call.ts"),
  ]);
  expect(built.stderr.toString()).toBe("");
});

afterAll(() => {
  rmSync(bundleFolder, { recursive: true });
  if (process.env.ALL_FAULTS) {
    console.log(`${counts.faults} injected failures, ${counts.kills} kills`);
  }
});

async function prepare({ tool, input, marks, undoes, pinned = [] }: Scenario) {
  const p = project(FILES);
  const deletion = marks && { deletion_id: await mark(p, ...marks) };
  const undo = undoes && { change_id: idIn(await p.ok(undoes.tool, undoes.input)) };
  const call = {
    root: p.root,
    tool,
    input: input ?? deletion ?? undo,
    pinned: pinned.map((name) => join(p.root, name)),
  };
  return { p, call, before: treeOf(p.root) };
}

async function undisturbed(scenario: Scenario) {
  const { p, call } = await prepare(scenario);
  using run = atStep(0, call.pinned, () => {});
  await p.ok(call.tool, call.input);
  return { steps: run.progress.steps, done: treeOf(p.root) };
}

function kill(call: object, step: number) {
  const child = Bun.spawnSync([process.execPath, KILLED_CALL, JSON.stringify({ ...call, step })], { env: process.env });
  expect([child.signalCode, child.stderr.toString()]).toEqual(["SIGKILL", ""]);
}

/** Folders that a finished change has emptied are removed last, and one that stays holds nothing. */
function filesOf(tree: Record<string, string>) {
  return Object.entries(tree).filter(([name]) => !name.endsWith("/"));
}

for (const name of FAILED) {
  const scenario = SCENARIOS[name]!;
  test(`${name}: a failure at any step leaves what the reply says, and no litter`, async () => {
    using state = freshState();
    const { steps, done } = await undisturbed(scenario);
    for (let step = 1; step <= steps; step++, counts.faults++) {
      const { p, call, before } = await prepare(scenario);
      const fault = atStep(step, call.pinned, () => {
        throw systemError("ENOSPC");
      });
      const reply = await p.call(call.tool, call.input).finally(fault[Symbol.dispose]);
      if (reply.text.includes("half made")) {
        // The fault struck while a move was being taken back to be tried another way.
        await p.connection.recover();
        expect([step, call.pinned.length, treeOf(p.root)]).toEqual([step, 1, before]);
      } else if (reply.isError) {
        expect([step, treeOf(p.root), reply.text]).toEqual([step, before, expect.stringContaining("disk is full")]);
      } else {
        await p.connection.recover();
        expect([step, filesOf(treeOf(p.root))]).toEqual([step, filesOf(done)]);
        expect(reply.text).toMatch(/change_id=|no undo/);
      }
      expect(readdirSync(join(state.folder, "unfinished"))).toEqual([]);
    }
  });
}

for (const name of KILLED) {
  test(`${name}: after a kill at any step, the next run finds all of it or none`, async () => {
    using _ = freshState();
    const { steps, done } = await undisturbed(SCENARIOS[name]!);
    const outcomes = new Set<string>();
    for (let step = 1; step <= steps; step++, counts.kills++) {
      const { p, call, before } = await prepare(SCENARIOS[name]!);
      const listed = await p.ok("undo");
      kill(call, step);
      await p.connection.recover();
      const isUntouched = Bun.deepEquals(treeOf(p.root), before);
      outcomes.add(isUntouched ? "none" : "all");
      if (isUntouched) {
        expect(await p.ok("undo")).toStartWith(listed);
      } else {
        expect([step, filesOf(treeOf(p.root))]).toEqual([step, filesOf(done)]);
        expect(await p.ok("undo")).not.toBe(listed);
      }
    }
    expect([...outcomes]).toEqual(["none", "all"]);
  }, 600_000);
}

/** Kills a batch just before its last rename. */
async function halfDoneBatch() {
  const counted = await prepare(SCENARIOS.batch!);
  const calls: unknown[] = [];
  {
    using _ = intercept((name, values) => calls.push(name === "rename" && values[1]));
    await counted.p.ok(counted.call.tool, counted.call.input);
  }
  const prepared = await prepare(SCENARIOS.batch!);
  kill(prepared.call, calls.indexOf(join(counted.p.root, "d/b.txt")) + 1);
  expect(bytesOf(prepared.p, "a.txt").toString()).toBe("1\n");
  return prepared;
}

test("recovery spares a file that someone has changed since, and keeps its old text", async () => {
  using _ = freshState();
  const { p, before } = await halfDoneBatch();
  writeFileSync(join(p.root, "a.txt"), "typed later\n");
  await p.connection.recover();
  expect(treeOf(p.root)).toEqual({ ...before, "a.txt": expect.stringContaining("typed later") });
  const kept = /before is in (.*)\.$/.exec(await p.ok("get_workspace_info"))![1]!;
  expect(readFileSync(kept, "utf8")).toBe("one\n");
});

test("a server with another state folder recovers too, and the first one then does no harm", async () => {
  using _ = freshState();
  const { p, before } = await halfDoneBatch();
  {
    using _other = freshState();
    await p.connection.recover();
    expect(treeOf(p.root)).toEqual(before);
    await p.ok("apply_edits", SCENARIOS.batch!.input);
  }
  const redone = treeOf(p.root);
  await p.connection.recover();
  expect(treeOf(p.root)).toEqual(redone);
});

test("a rollback that fails is finished by the next call", async () => {
  const { p, call, before } = await prepare(SCENARIOS.batch!);
  {
    let renames = 0;
    using _ = intercept((name) => {
      if (name === "rename" && ++renames > 1) {
        throw systemError("EIO");
      }
    });
    expect(await p.refused(call.tool, call.input)).toContain("half made");
  }
  await p.connection.recover();
  expect(treeOf(p.root)).toEqual(before);
});

test("an editor's save during an edit is not lost", async () => {
  const p = project({ a: "one\n" });
  let saves = 0;
  using _ = intercept((name) => name === "sync" && saves++ === 0 && p.write({ a: "one\nsaved\n" }));
  await p.ok("edit_file", { path: "a", old_string: "one", new_string: "1" });
  expect(bytesOf(p, "a").toString()).toBe("1\nsaved\n");
});

test("a file that appears in a folder while it is being deleted stops the deletion", async () => {
  const p = project(FILES);
  const deletion_id = await mark(p, "d");
  using _ = intercept((name) => name === "sync" && p.write({ "d/fresh": "work" }));
  await p.refused("confirm_deletions", { deletion_id });
  expect([existsSync(join(p.root, "d/fresh")), existsSync(join(p.root, "d/b.txt"))]).toEqual([true, true]);
});

test("a folder that cannot be renamed, as in a container's image, can be deleted and brought back", async () => {
  const { p, call, before } = await prepare({ tool: "confirm_deletions", marks: ["d"], pinned: ["d"] });
  using _ = atStep(0, call.pinned, () => {});
  const change_id = idIn(await p.ok(call.tool, call.input));
  expect(readdirSync(p.root).sort()).toEqual(["a.txt", "f"]);
  await p.ok("undo", { change_id });
  expect(treeOf(p.root)).toEqual(before);
});

test("a move between devices keeps modes and can be undone", async () => {
  const { p, call, before } = await prepare(SCENARIOS["move between devices"]!);
  const moved = treeOf(join(p.root, "d"));
  using _ = atStep(0, call.pinned, () => {});
  const change_id = idIn(await p.ok(call.tool, call.input));
  expect([treeOf(join(p.root, "g/d")), existsSync(join(p.root, "d"))]).toEqual([moved, false]);
  await p.ok("undo", { change_id });
  expect(treeOf(p.root)).toEqual(before);
});

test("a rename that Windows refuses for a moment is tried again", async () => {
  let tries = 0;
  const rename = () => {
    if (++tries < 3) {
      throw systemError("EPERM");
    }
  };
  await retrying(rename, new Set(["EPERM"]));
  expect(tries).toBe(3);
});
