/** Tells from one `stat` whether a file can have changed. */

import { closeSync, readSync, type Stats, statSync } from "node:fs";
import { orNothing } from "#core/errors";
import { openToRead } from "./read.ts";

/** File systems round times by up to two seconds, so a younger file can change again without its times changing. */
const SETTLED_MILLISECONDS = 2500;

export interface Stamp {
  size: number;
  modifiedMs: number;
  /** The kernel sets this on every change, and no program can set it back. */
  changedMs: number;
  inode: number;
  mode: number;
  /** Whether any later change is certain to show in the times. */
  isSettled: boolean;
}

/** Nothing for a path that is missing or no regular file. */
export function stampOf(path: string): Stamp | undefined {
  const stats: Stats | undefined = orNothing(() => statSync(path, { throwIfNoEntry: false }));
  if (!stats?.isFile()) {
    return undefined;
  }
  const { size, mtimeMs: modifiedMs, ctimeMs: changedMs, ino: inode, mode } = stats;
  return { size, modifiedMs, changedMs, inode, mode, isSettled: Date.now() - changedMs > SETTLED_MILLISECONDS };
}

export function isUnchanged(earlier: Stamp, now: Stamp): boolean {
  const hasSameTimes = earlier.changedMs === now.changedMs && earlier.modifiedMs === now.modifiedMs;
  return earlier.isSettled && hasSameTimes && earlier.size === now.size && earlier.inode === now.inode;
}

/** Whether a regular file starts with `#!`, perhaps after a BOM. */
export function hasShebang(path: string): boolean {
  const head = Buffer.alloc(5);
  orNothing(() => {
    const descriptor = openToRead(path);
    try {
      readSync(descriptor, head);
    } finally {
      closeSync(descriptor);
    }
  });
  return /^\uFEFF?#!/.test(head.toString());
}
