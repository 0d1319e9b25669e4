/** The changes that the fault tests interrupt, and the means to interrupt them at any one system call. */

import { disk } from "#workspace/write/disk";

export const FILES = { "a.txt": "one\n", "d/b.txt": "two\n", "d/e/c.txt": "three\n", "f/b.txt": "four\n" };

const BATCH = [
  { path: "a.txt", old_string: "one", new_string: "1" },
  { path: "new/deep/n.txt", content: "new\n" },
  { path: "d/b.txt", start_line: 1, end_line: 1, new_content: "2" },
];

export interface Scenario {
  tool: string;
  input?: object;
  /** Paths to mark first, for `confirm_deletions`. */
  marks?: string[];
  /** A change to make first, for `undo`. */
  undoes?: { tool: string; input: object };
  /** Renames of these paths fail with EXDEV. */
  pinned?: string[];
}

export const SCENARIOS: Record<string, Scenario> = {
  edit: { tool: "edit_file", input: BATCH[0] },
  batch: { tool: "apply_edits", input: { edits: BATCH } },
  "move over a file": { tool: "move_file", input: { source: "a.txt", destination: "d/b.txt", overwrite: true } },
  "move between devices": { tool: "move_file", input: { source: "d", destination: "g/d" }, pinned: ["d"] },
  "merging copy": { tool: "copy_file", input: { source: "d", destination: "f", overwrite: true } },
  deletion: { tool: "confirm_deletions", marks: ["a.txt", "d"] },
  undo: { tool: "undo", undoes: { tool: "apply_edits", input: { edits: BATCH } } },
};

export function systemError(code: string) {
  return Object.assign(new Error(`${code}: injected`), { code });
}

/** Calls `before` ahead of every call that alters the disk, until the end of the block. Use it with `using`. */
export function intercept(before: (name: string, values: unknown[]) => void) {
  const original = { ...disk };
  for (const [name, method] of Object.entries<any>(original)) {
    const call = (...values: unknown[]) => {
      before(name, values);
      return method(...values);
    };
    const isAsync = ["rename", "copyFile", "remove"].includes(name);
    Object.assign(disk, { [name]: isAsync ? async (...values: unknown[]) => call(...values) : call });
  }
  return { [Symbol.dispose]: () => void Object.assign(disk, original) };
}

/** Calls `strike` at the given step, and counts the steps. */
export function atStep(step: number, pinned: string[], strike: () => void) {
  const progress = { steps: 0 };
  const interception = intercept((name, [from]) => {
    if (name === "rename" && pinned.includes(from as string)) {
      throw systemError("EXDEV");
    }
    if (++progress.steps === step) {
      strike();
    }
  });
  return { progress, ...interception };
}
