/** Every system call by which a change alters the disk. They are methods so that tests can make each one fail. */

import * as fs from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { errorCode, succeeds } from "#core/errors";

export interface Ownership {
  mode: number;
  uid: number;
  gid: number;
}

export const PERMISSION_BITS = 0o7777;
export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

/** On Windows a virus scanner or an indexer that has a file open makes a rename fail for a moment. */
const PASSING_ERRORS = new Set(process.platform === "win32" ? ["EPERM", "EACCES", "EBUSY"] : []);
const RETRY_MILLISECONDS = [10, 20, 50, 100, 200, 400, 800];

export async function retrying(action: () => void, passingErrors: ReadonlySet<string>): Promise<void> {
  for (const pause of RETRY_MILLISECONDS) {
    try {
      action();
      return;
    } catch (error) {
      if (!passingErrors.has(errorCode(error) ?? "")) {
        throw error;
      }
      await Bun.sleep(pause);
    }
  }
  action();
}

export const disk = {
  /** Fails if anything is there already, even a dangling link. */
  create(path: string, mode?: number): number {
    return fs.openSync(path, "wx", mode);
  },

  write(descriptor: number, bytes: Uint8Array): void {
    for (let written = 0; written < bytes.length; ) {
      written += fs.writeSync(descriptor, bytes, written);
    }
  },

  sync(descriptor: number): void {
    fs.fsyncSync(descriptor);
  },

  /** Makes a file, or the names in a folder, survive a power cut. */
  syncPath(path: string): void {
    const descriptor = fs.openSync(path, process.platform === "win32" ? "r+" : "r");
    try {
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  },

  rename(from: string, to: string): Promise<void> {
    return retrying(() => fs.renameSync(from, to), PASSING_ERRORS);
  },

  hardLink(existing: string, path: string): void {
    fs.linkSync(existing, path);
  },

  symbolicLink(target: string, path: string): void {
    fs.symlinkSync(target, path);
  },

  /** Shares the blocks where the file system can. */
  copyFile(from: string, to: string): Promise<void> {
    return copyFile(from, to, fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE);
  },

  makeFolder(path: string, mode?: number): void {
    fs.mkdirSync(path, { mode });
  },

  removeEmptyFolder(path: string): void {
    fs.rmdirSync(path);
  },

  setMode(path: string, mode: number): void {
    fs.chmodSync(path, mode & PERMISSION_BITS);
  },

  setOwner(path: string, uid: number, gid: number): void {
    fs.lchownSync(path, uid, gid);
  },

  setModified(path: string, milliseconds: number): void {
    fs.lutimesSync(path, new Date(), milliseconds / 1000);
  },

  /** Follows no link. A missing path is no error. */
  async remove(path: string): Promise<void> {
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      await rm(path, { recursive: true, force: true }).catch(() => {
        makeFoldersWritable(path);
        return rm(path, { recursive: true, force: true });
      });
    } else if (stats) {
      fs.unlinkSync(path);
    }
  },
};

function makeFoldersWritable(folder: string): void {
  fs.chmodSync(folder, PRIVATE_FOLDER);
  for (const child of fs.readdirSync(folder, { withFileTypes: true })) {
    if (child.isDirectory()) {
      makeFoldersWritable(join(folder, child.name));
    }
  }
}

export function writeNewFile(
  path: string,
  parts: Iterable<Uint8Array>,
  options: { mode?: number; isSynced: boolean },
): void {
  const descriptor = disk.create(path, options.mode);
  try {
    for (const part of parts) {
      disk.write(descriptor, part);
    }
    if (options.isSynced) {
      disk.sync(descriptor);
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Windows and some network file systems cannot sync a folder, and need not. */
export function syncFolder(folder: string): void {
  succeeds(() => disk.syncPath(folder));
}

/** False when the owner could not be given, which only root can do for another user's file. */
export function giveOwnership(path: string, wanted: Ownership): boolean {
  const { uid, gid, mode } = fs.lstatSync(path);
  const isOwned =
    (uid === wanted.uid && gid === wanted.gid) || succeeds(() => disk.setOwner(path, wanted.uid, wanted.gid));
  if (!isOwned) {
    succeeds(() => disk.setOwner(path, uid, wanted.gid));
  }
  // This comes second because a change of owner clears set-user-ID. File systems without modes refuse any chmod.
  if ((mode & fs.constants.S_IFMT) !== fs.constants.S_IFLNK && (mode ^ wanted.mode) & PERMISSION_BITS) {
    disk.setMode(path, wanted.mode);
  }
  return isOwned;
}
