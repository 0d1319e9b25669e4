/** One connection's root folder, and what each path that it is given means. */

import { statSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import { Failure } from "#core/errors";

/** An existing file or folder that a call may read. */
export interface Place {
  /** Absolute, with every link resolved. */
  path: string;
  /** How replies print it. It can be passed back as it is. */
  display: string;
  isFolder: boolean;
  isOutside: boolean;
}

export class Workspace {
  readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  locate(given: string, expected: "file" | "folder" | "any"): Place {
    const path = resolve(this.root, given);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats || (expected !== "any" && stats.isDirectory() !== (expected === "folder"))) {
      throw new Failure("not-found", `There is no ${expected} at ${given}.`, "Check the path.");
    }
    const inner = relative(this.root, path);
    const isOutside = inner.startsWith("..") || isAbsolute(inner);
    return { path, display: isOutside ? path : inner || ".", isFolder: stats.isDirectory(), isOutside };
  }
}

/** How replies print a file that a walk of `folder` found. */
export function displayBelow(folder: Place, relativePath: string): string {
  return join(folder.display, relativePath);
}
