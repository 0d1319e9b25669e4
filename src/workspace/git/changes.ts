/** The files that differ between two revisions, or a revision and the working tree, with both their contents. */

import { rethrowUnlessSystem } from "#core/errors";
import { MAX_PARSE_BYTES } from "#core/limits";
import { pacer, type Task } from "#core/task";
import { type ReadGap, readBytes } from "../read.ts";
import { blobSizes, listTree, readBlobs, SUBMODULE_MODE, type TreeEntry } from "./objects.ts";
import type { Checkout, Revisions } from "./revisions.ts";
import { convertedFiles, listWorkingFiles, type WorkingEntry } from "./working-files.ts";

/** Past this much content, further files are named but not read. */
const MAX_TOTAL_BYTES = 128 * 1024 * 1024;
const LARGE_FILE_POINTER = /^version \S+git-lfs\S+\noid sha256:(\w{64})\n/;
const MAX_POINTER_BYTES = 1024;

export interface Content extends WorkingEntry {
  size: number;
  bytes: Buffer | ReadGap;
}

export interface ChangedFile {
  /** Relative to the folder under study. */
  file: string;
  before?: Content;
  after?: Content;
}

export interface Changes {
  files: ChangedFile[];
  /** Checked-out submodules, whose own uncommitted changes are not looked at. */
  submodules: string[];
  unreadable: string[];
}

export async function changedFiles(checkout: Checkout, revisions: Revisions, task: Task): Promise<Changes> {
  const base = await listTree(checkout, revisions.base, task);
  const target: Map<string, WorkingEntry> = revisions.target
    ? await listTree(checkout, revisions.target, task)
    : await listWorkingFiles(checkout, base.keys(), task);
  const files: ChangedFile[] = [];
  const pause = pacer(task);
  for (const file of [...new Set([...base.keys(), ...target.keys()])].sort()) {
    const [before, after] = [base.get(file), target.get(file)];
    if (after?.disk && before) {
      after.id ??= await blobIdOf(checkout, after.disk);
      after.isUnreadable = after.id === undefined;
      await pause();
    }
    if (!after?.isUnreadable && !isSame(before, after)) {
      files.push({ file, before: before && unread(before), after: after && unread(after) });
    }
  }
  await readContents(checkout, files, task);
  await undoConversions(checkout, files, task);
  const pathsWhere = (holds: (entry: WorkingEntry) => unknown): string[] =>
    [...target].filter(([, entry]) => holds(entry)).map(([path]) => path);
  return {
    files: files.filter(({ before, after }) => !isSame(before, after)),
    submodules: pathsWhere(({ mode, disk }) => mode === SUBMODULE_MODE && disk),
    unreadable: pathsWhere((entry) => entry.isUnreadable),
  };
}

function isSame(before: Partial<TreeEntry> | undefined, after: WorkingEntry | undefined): boolean {
  return before?.id === after?.id && before?.mode === after?.mode && !after?.isUntracked && !after?.isConflicted;
}

function unread(entry: WorkingEntry): Content {
  return { ...entry, size: entry.disk?.size ?? 0, bytes: "too large" };
}

async function hashOfFile(hasher: Bun.CryptoHasher, path: string): Promise<string | undefined> {
  const bytes = readBytes(path, MAX_PARSE_BYTES);
  if (bytes !== "too large") {
    return bytes === "unreadable" ? undefined : hasher.update(bytes).digest("hex");
  }
  try {
    for await (const chunk of Bun.file(path).stream()) {
      hasher.update(chunk);
    }
    return hasher.digest("hex");
  } catch (error) {
    rethrowUnlessSystem(error);
    return undefined;
  }
}

async function blobIdOf(checkout: Checkout, disk: NonNullable<WorkingEntry["disk"]>): Promise<string | undefined> {
  const hasher = new Bun.CryptoHasher(checkout.hashName).update(`blob ${disk.linkTarget?.length ?? disk.size}\0`);
  return disk.linkTarget ? hasher.update(disk.linkTarget).digest("hex") : hashOfFile(hasher, disk.path);
}

async function readContents(checkout: Checkout, files: readonly ChangedFile[], task: Task): Promise<void> {
  // Untracked files come last, so that a forgotten build folder cannot crowd out the real changes.
  const ordered = files.toSorted(
    (left, right) => Number(!!left.after?.isUntracked) - Number(!!right.after?.isUntracked),
  );
  const contents = ordered
    .flatMap(({ before, after }) => [before, after])
    .filter((content): content is Content => content !== undefined && content.mode !== SUBMODULE_MODE);
  const idsOf = (some: readonly Content[]): string[] => [
    ...new Set(some.filter((content) => !content.disk).map((content) => content.id ?? "")),
  ];
  const sizes = await blobSizes(checkout, idsOf(contents), task);
  let room = MAX_TOTAL_BYTES;
  const wanted: Content[] = [];
  for (const content of contents) {
    content.size = content.disk?.size ?? sizes.get(content.id ?? "") ?? 0;
    if (content.size <= Math.min(room, MAX_PARSE_BYTES)) {
      room -= content.size;
      wanted.push(content);
    }
  }
  const blobs = await readBlobs(checkout, idsOf(wanted), task);
  const pause = pacer(task);
  for (const content of wanted) {
    const { disk, id = "" } = content;
    content.bytes = disk ? (disk.linkTarget ?? readBytes(disk.path, MAX_PARSE_BYTES)) : (blobs.get(id) ?? "unreadable");
    await pause();
  }
}

/** Makes working files comparable with stored ones, where git converts line endings or stores only a pointer. */
async function undoConversions(checkout: Checkout, files: readonly ChangedFile[], task: Task): Promise<void> {
  const hasCrlf = (content?: Content): boolean => typeof content?.bytes === "object" && content.bytes.includes("\r\n");
  const suspects = files.filter(({ before, after }) => after?.disk && hasCrlf(after) && !hasCrlf(before));
  const converted = await convertedFiles(
    checkout,
    suspects.map(({ file }) => file),
    task,
  );
  for (const { file, after } of suspects) {
    if (after && converted.has(file)) {
      after.bytes = Buffer.from(after.bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
    }
  }
  for (const { before, after } of files) {
    if (before && after?.disk && (await standsFor(before, after, after.disk.path))) {
      Object.assign(after, { id: before.id, bytes: before.bytes, size: before.size });
    }
  }
}

async function standsFor(stored: Content, working: Content, path: string): Promise<boolean> {
  if (typeof stored.bytes === "string") {
    return false;
  }
  if (typeof working.bytes !== "string" && working.bytes.equals(stored.bytes)) {
    return true;
  }
  const pointed = LARGE_FILE_POINTER.exec(stored.bytes.toString("latin1", 0, MAX_POINTER_BYTES))?.[1];
  const isFile = working.mode !== SUBMODULE_MODE && !working.disk?.linkTarget;
  return pointed !== undefined && isFile && pointed === (await hashOfFile(new Bun.CryptoHasher("sha256"), path));
}
