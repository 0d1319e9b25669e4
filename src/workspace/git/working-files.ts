/** Lists the working tree as git would store it. Git only names the files, because hashing them would run filters. */

import { existsSync, lstatSync, readlinkSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { rethrowUnlessSystem } from "#core/errors";
import { pacer, type Task } from "#core/task";
import { stampOf } from "../stamp.ts";
import { EXECUTABLE_MODE, FILE_MODE, LINK_MODE, SUBMODULE_MODE, type TreeEntry } from "./objects.ts";
import { type Checkout, findCommit, gitOutput, pathspecOf } from "./revisions.ts";

/** The times are optional: should their format change, every file is hashed and the answer stays the same. */
const INDEX_ENTRY =
  /([A-Z]) (\d{6}) (\w+) (\d)\t([^\0]*)\0(?: +ctime: (\d+):(\d+)\n +mtime: (\d+):(\d+)\n.*\n.*\n +size: (\d+))?/g;
const OUTSIDE_SPARSE_CHECKOUT = "S";
const OWNER_MAY_EXECUTE = 0o100;
const TIME_TOLERANCE_MILLISECONDS = 0.001;
const MAX_PATHSPECS = 50;

export interface WorkingEntry {
  mode: string;
  /** Absent where only the content on disk can tell. */
  id?: string;
  /** Present when the content is to be read from the disk. */
  disk?: { path: string; size: number; linkTarget?: Buffer };
  isUntracked?: boolean;
  isConflicted?: boolean;
  isUnreadable?: boolean;
}

interface IndexEntry extends TreeEntry {
  isSparse: boolean;
  isConflicted: boolean;
  changedMs: number;
  modifiedMs: number;
  size: number;
}

async function readIndex(checkout: Checkout, task: Task): Promise<Map<string, IndexEntry>> {
  const words = ["--stage", "-t", "--debug", "-z", "--full-name", ...pathspecOf(checkout)];
  const output = (await gitOutput(checkout.top, "ls-files", words, task)).toString();
  const milliseconds = (seconds?: string, nanoseconds?: string): number =>
    Number(seconds) * 1e3 + Number(nanoseconds) / 1e6;
  const entries = new Map<string, IndexEntry>();
  for (const [, tag, mode = "", id = "", stage, path = "", ...figures] of output.matchAll(INDEX_ENTRY)) {
    entries.set(path.slice(checkout.prefix.length), {
      mode,
      id,
      isSparse: tag === OUTSIDE_SPARSE_CHECKOUT,
      isConflicted: stage !== "0",
      changedMs: milliseconds(figures[0], figures[1]),
      modifiedMs: milliseconds(figures[2], figures[3]),
      size: Number(figures[4]),
    });
  }
  return entries;
}

async function untrackedPaths(checkout: Checkout, task: Task): Promise<string[]> {
  const words = ["--others", "--exclude-standard", "-z", "--full-name", ...pathspecOf(checkout)];
  const paths = (await gitOutput(checkout.top, "ls-files", words, task)).toString().split("\0");
  // A repository inside this one is listed as a folder, with a slash.
  return paths.map((path) => path.slice(checkout.prefix.length).replace(/\/$/, "")).filter(Boolean);
}

/** By path relative to the folder under study. `formerPaths` are looked for even if git now ignores them. */
export async function listWorkingFiles(
  checkout: Checkout,
  formerPaths: Iterable<string>,
  task: Task,
): Promise<Map<string, WorkingEntry>> {
  const disk = new Disk(checkout);
  const [index, untracked] = await Promise.all([readIndex(checkout, task), untrackedPaths(checkout, task)]);
  const entries = new Map<string, WorkingEntry>();
  const pause = pacer(task);
  for (const path of new Set([...index.keys(), ...untracked, ...formerPaths])) {
    const staged = index.get(path);
    const entry = await disk.entryOf(path, staged, task);
    if (entry) {
      entries.set(path, { ...entry, isUntracked: !staged, isConflicted: staged?.isConflicted });
    }
    await pause();
  }
  return entries;
}

class Disk {
  private readonly folder: string;
  private readonly indexWrittenMs: number;
  private readonly keepsModes: boolean;
  private readonly keepsLinks: boolean;
  private readonly realFolders = new Map<string, boolean>([[".", true]]);

  constructor({ top, prefix, gitFolder, config }: Checkout) {
    const isOnByDefault = (key: string): boolean => config.get(key) === undefined || config.isOn(key);
    this.folder = join(top, prefix);
    this.indexWrittenMs = stampOf(join(gitFolder, "index"))?.modifiedMs ?? 0;
    this.keepsModes = isOnByDefault("core.filemode") && process.platform !== "win32";
    this.keepsLinks = isOnByDefault("core.symlinks");
  }

  async entryOf(file: string, staged: IndexEntry | undefined, task: Task): Promise<WorkingEntry | undefined> {
    const path = join(this.folder, file);
    try {
      const stats = this.isRealFolder(dirname(file)) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
      if (stats?.isDirectory()) {
        return await this.submoduleAt(path, staged, task);
      }
      if (stats?.isFile() || stats?.isSymbolicLink()) {
        return this.fileAt(path, stats, staged);
      }
    } catch (error) {
      rethrowUnlessSystem(error);
      return { mode: staged?.mode ?? FILE_MODE, isUnreadable: true };
    }
    if (file.includes("\uFFFD")) {
      // Its name is not UTF-8, so it cannot be opened by this spelling.
      return { mode: staged?.mode ?? FILE_MODE, isUnreadable: true };
    }
    return staged?.isSparse ? { mode: staged.mode, id: staged.id } : undefined;
  }

  /** As for git, nothing lies behind a link to a folder. The test of names is for a tree that was made by hand. */
  private isRealFolder(way: string): boolean {
    return this.realFolders.getOrInsertComputed(way, () => {
      const leadsOut = way === dirname(way) || /(^|[\\/])(\.\.|\.git)([\\/]|$)/i.test(way);
      const isReachable = !leadsOut && this.isRealFolder(dirname(way));
      return isReachable && lstatSync(join(this.folder, way), { throwIfNoEntry: false })?.isDirectory() === true;
    });
  }

  private async submoduleAt(
    path: string,
    staged: IndexEntry | undefined,
    task: Task,
  ): Promise<WorkingEntry | undefined> {
    const stagedId = staged?.mode === SUBMODULE_MODE ? staged.id : undefined;
    if (!existsSync(join(path, ".git"))) {
      return stagedId === undefined ? undefined : { mode: SUBMODULE_MODE, id: stagedId };
    }
    const id = (await findCommit(path, "HEAD", task)) ?? stagedId ?? "";
    return { mode: SUBMODULE_MODE, id, disk: { path, size: 0 } };
  }

  private fileAt(path: string, stats: Stats, staged: IndexEntry | undefined): WorkingEntry {
    const linkTarget = stats.isSymbolicLink() ? readlinkSync(path, "buffer") : undefined;
    const id = staged && this.isAsStaged(stats, staged) ? staged.id : undefined;
    return { mode: this.modeOf(stats, staged), id, disk: { path, size: stats.size, linkTarget } };
  }

  private modeOf(stats: Stats, staged: IndexEntry | undefined): string {
    if (stats.isSymbolicLink() || (!this.keepsLinks && staged?.mode === LINK_MODE)) {
      return LINK_MODE;
    }
    const isExecutable = this.keepsModes ? (stats.mode & OWNER_MAY_EXECUTE) !== 0 : staged?.mode === EXECUTABLE_MODE;
    return isExecutable ? EXECUTABLE_MODE : FILE_MODE;
  }

  /** A file that is no older than the index may have changed again within the same tick of the clock. */
  private isAsStaged(stats: Stats, staged: IndexEntry): boolean {
    const isSame = (left: number, right: number): boolean => Math.abs(left - right) < TIME_TOLERANCE_MILLISECONDS;
    const hasSameTimes = isSame(stats.mtimeMs, staged.modifiedMs) && isSame(stats.ctimeMs, staged.changedMs);
    return hasSameTimes && stats.size === staged.size && stats.ctimeMs < this.indexWrittenMs;
  }
}

/** Those of `files` whose CRLF git would store as LF, by their attributes or by `core.autocrlf`. */
export async function convertedFiles(checkout: Checkout, files: readonly string[], task: Task): Promise<Set<string>> {
  if (files.length === 0) {
    return new Set();
  }
  const { top, prefix, config } = checkout;
  const paths = files.length > MAX_PATHSPECS ? pathspecOf(checkout) : ["--", ...files.map((file) => prefix + file)];
  const words = ["--eol", "--cached", "--others", "--exclude-standard", "-z", "--full-name", ...paths];
  const output = (await gitOutput(top, "ls-files", words, task)).toString();
  const isAutomatic = config.isOn("core.autocrlf") || config.get("core.autocrlf") === "input";
  const converted = new Set<string>();
  for (const [, content, attribute = "", path = ""] of output.matchAll(/w\/(\S*) *attr\/(\S*)[^\t]*\t([^\0]*)\0/g)) {
    if (content !== "-text" && (attribute === "" ? isAutomatic : attribute !== "-text")) {
      converted.add(path.slice(prefix.length));
    }
  }
  return converted;
}
