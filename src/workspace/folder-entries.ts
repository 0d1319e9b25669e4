/** Everything that one folder holds, ignored or not. */

import { type Dirent, lstatSync, readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { rethrowUnlessSystem } from "#core/errors";
import { pacer, type Task } from "#core/task";

export type FolderEntry = { name: string } & (
  | { kind: "file"; size: number }
  | { kind: "link"; target: string }
  | { kind: "folder" | "pipe" | "socket" | "device" | "unreadable" }
);

export async function folderEntries(folder: string, task: Task): Promise<FolderEntry[]> {
  const pause = pacer(task);
  const entries: FolderEntry[] = [];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    entries.push(describe(join(folder, entry.name), entry));
    await pause();
  }
  return entries;
}

function describe(path: string, entry: Dirent): FolderEntry {
  const { name } = entry;
  try {
    if (entry.isFile()) {
      return { name, kind: "file", size: lstatSync(path).size };
    }
    if (entry.isSymbolicLink()) {
      return { name, kind: "link", target: readlinkSync(path) };
    }
  } catch (error) {
    rethrowUnlessSystem(error);
    return { name, kind: "unreadable" };
  }
  if (entry.isDirectory()) {
    return { name, kind: "folder" };
  }
  if (entry.isFIFO()) {
    return { name, kind: "pipe" };
  }
  return { name, kind: entry.isSocket() ? "socket" : "device" };
}
