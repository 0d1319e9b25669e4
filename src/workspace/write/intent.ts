/**
 * The note that a change leaves of its plan, from which any process can finish it or take it back after a kill.
 *
 * A change first builds all that is new under temporary names, and then switches by renames alone. One that needs
 * several renames has a marker file on disk while it switches: with the marker it is rolled back, and without it only
 * temporary files are left to remove. The note itself never changes, so copies of it cannot disagree.
 */

import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { succeeds } from "#core/errors";
import { readBytes } from "../read.ts";
import { disk, PRIVATE_FILE, syncFolder, writeNewFile } from "./disk.ts";
import { parseStored, privateFolder, storageBases, storedFiles, storedText } from "./stored.ts";

const FOLDER = "unfinished";

function intentSchema() {
  const path = z.string();
  const action = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("folder"), path }),
    /** Renames `staged` to `path`. `backup` is a second name for the file that this replaces. */
    z.object({ kind: z.literal("place"), path, staged: path, backup: path.optional() }),
    /** Renames `path` to a temporary name, which is as good as deleting it and can be taken back. */
    z.object({ kind: z.literal("set-aside"), path, aside: path }),
    z.object({ kind: z.literal("move"), from: path, path, inode: z.number() }),
  ]);
  return z.object({ id: z.string(), actions: z.array(action), marker: path.optional(), draft: path.optional() });
}

export type Intent = z.output<ReturnType<typeof intentSchema>>;
export type Action = Intent["actions"][number];

export interface StoredIntent {
  files: string[];
  /** Nothing for a note that its process did not live to finish, and so did not act on. */
  intent: Intent | undefined;
}

/** Gives the files written. A change goes ahead with none, since it can still roll itself back. */
export function saveIntent(intent: Intent): string[] {
  const text = Buffer.from(storedText(intent));
  return storageBases().flatMap((base, position) => {
    const folder = privateFolder(base, FOLDER);
    if (!folder) {
      return [];
    }
    const file = join(folder, `${intent.id}.json`);
    // After a power cut only the state folder's copy is left, and only a change with a marker needs it.
    const isSynced = position === 0 && intent.marker !== undefined;
    if (succeeds(() => writeNewFile(file, [text], { mode: PRIVATE_FILE, isSynced })) && isSynced) {
      syncFolder(folder);
    }
    return [file];
  });
}

/** A note that stays behind is harmless, because acting on it again changes nothing. */
export async function dropIntent(files: readonly string[]): Promise<void> {
  for (const file of files) {
    await disk.remove(file).catch(() => {});
  }
}

/** The notes of changes that are under way or were interrupted. Those in a newer format are left to their version. */
export function storedIntents(): StoredIntent[] {
  const all = storageBases().flatMap((base) => storedFiles(base, FOLDER));
  return [...Map.groupBy(all, (file) => basename(file)).values()].flatMap((files) => {
    const schema = intentSchema();
    const copies = files.map((file) => parseStored(readBytes(file, Number.POSITIVE_INFINITY).toString(), schema));
    return copies.includes("newer") ? [] : [{ files, intent: copies.find((copy) => typeof copy !== "string") }];
  });
}

export function pathsOf(actions: readonly Action[]): string[] {
  return actions.flatMap((action) => (action.kind === "move" ? [action.from, action.path] : [action.path]));
}

export function temporaryPathsOf(action: Action): string[] {
  if (action.kind === "place") {
    return action.backup ? [action.staged, action.backup] : [action.staged];
  }
  return action.kind === "set-aside" ? [action.aside] : [];
}

export function syncFoldersOf(actions: readonly Action[]): void {
  const paths = [...pathsOf(actions), ...actions.flatMap(temporaryPathsOf)];
  for (const folder of new Set(paths.map((path) => dirname(path)))) {
    syncFolder(folder);
  }
}
