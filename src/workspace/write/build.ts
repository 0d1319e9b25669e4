/** Builds new files and trees under their temporary names. */

import { accessSync, constants, type Stats } from "node:fs";
import { join } from "node:path";
import { Failure, succeeds } from "#core/errors";
import { pacer, type Task } from "#core/task";
import { disk, giveOwnership, PRIVATE_FILE, PRIVATE_FOLDER, writeNewFile } from "./disk.ts";
import type { Contents } from "./operations.ts";
import type { Entry } from "./snapshot.ts";

const WRITE_BITS = 0o222;
const PLAIN_MODE_BITS = 0o777;

/** Root may write to anything, but a file that nobody may write was made so for a reason. */
export function refuseReadOnly(path: string, stats: Stats): void {
  if (stats.isFile() && (!(stats.mode & WRITE_BITS) || !succeeds(() => accessSync(path, constants.W_OK)))) {
    throw new Failure("disk", `${path} is read-only.`, "Ask the user to make it writable, if it is meant to change.");
  }
}

/** False when the file that this will replace has an owner that could not be kept. */
export function buildFile(path: string, bytes: Uint8Array, replaced: Stats | undefined): boolean {
  writeNewFile(path, [bytes], { mode: replaced && PRIVATE_FILE, isSynced: true });
  return replaced === undefined || giveOwnership(path, replaced);
}

/** A `copy` belongs to this user and is new; a `move` and a `restore` are the same files as before. */
export type TreeSource = { kind: "copy" | "move"; from: string } | { kind: "restore"; contents: Contents };

export async function buildTree(top: string, entries: readonly Entry[], source: TreeSource, task: Task): Promise<void> {
  const pause = pacer(task);
  const built: Entry[] = [];
  for (const entry of entries) {
    if (await buildEntry(join(top, entry.name), entry, source)) {
      built.push(entry);
    }
    await pause();
  }
  // Children come first, since a read-only folder takes no more, and filling a folder changes its time.
  for (const entry of built.reverse()) {
    const path = join(top, entry.name);
    // The source of a move is about to go. A whole tree of copies is not worth a sync for each file.
    const canSync = process.platform !== "win32" || (entry.mode & WRITE_BITS) !== 0;
    if (entry.kind === "file" && canSync && (source.kind === "move" || entry.name === "")) {
      disk.syncPath(path);
    }
    if (source.kind !== "copy") {
      giveOwnership(path, entry);
      succeeds(() => disk.setModified(path, entry.modifiedMs));
    } else if (entry.kind !== "link") {
      succeeds(() => disk.setMode(path, entry.mode & PLAIN_MODE_BITS));
    }
    await pause();
  }
}

async function buildEntry(path: string, entry: Entry, source: TreeSource): Promise<boolean> {
  if (entry.kind === "folder") {
    disk.makeFolder(path, PRIVATE_FOLDER);
  } else if (entry.kind === "link") {
    disk.symbolicLink(entry.target ?? "", path);
  } else if (source.kind === "restore") {
    // A pipe or a socket held no data, and is of no use without the program that made it.
    if (entry.kind !== "file") {
      return false;
    }
    writeNewFile(path, [source.contents(entry.hash ?? "")], { mode: PRIVATE_FILE, isSynced: false });
  } else if (entry.kind === "file") {
    await disk.copyFile(join(source.from, entry.name), path);
  } else {
    const why = entry.kind === "special" ? "is a pipe, a socket or a device" : "cannot be read";
    const cause = `${join(source.from, entry.name)} ${why}, so it cannot be copied.`;
    throw new Failure("wrong-kind", cause, "Take the other entries one by one.");
  }
  return true;
}
