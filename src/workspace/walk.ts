/** Lists the files of a folder as git would: those that are tracked, or untracked and not ignored. */

import { type Dirent, readdirSync } from "node:fs";
import { sep } from "node:path";
import { rethrowUnlessSystem } from "#core/errors";
import { pacer, type Task } from "#core/task";
import { workingTreeOf } from "./git/run.ts";
import { stampOf } from "./stamp.ts";
import { exclusionFilter, globFilter } from "./walk/filters.ts";
import { enterFolder, listsFile, type Scope, scopeAbove, scopeBelow } from "./walk/scope.ts";

export interface WalkOptions {
  /** When false, only `.git` is left out. */
  respectGitignore?: boolean;
  /** More rules, in gitignore syntax, relative to the walked folder. */
  exclude?: readonly string[];
  /** A glob that a file's relative path must match. */
  pattern?: string;
  /** Outside a repository, the highest folder whose ignore file counts. By default, the walked one. */
  boundary?: string;
}

export interface Walk {
  /** Relative to the walked folder, with forward slashes, sorted. Only regular files, and links to them. */
  files: string[];
  /** Whatever the `pattern` is. */
  folders: string[];
  /** Those of the `files` that are symbolic links. */
  links: string[];
  /** The folders that could not be listed. */
  unreadable: string[];
  /** The folders that were still waiting at the task's deadline. */
  unreached: string[];
  /** How many files and folders were left out as ignored. A folder counts once. */
  ignored: number;
}

interface Folder {
  /** Its relative path and a slash, or nothing for the walked folder. */
  prefix: string;
  /** Absent when nothing is ignored. */
  scope: Scope | undefined;
}

export async function walk(root: string, options: WalkOptions, task: Task): Promise<Walk> {
  const fits = globFilter(options.pattern);
  const scope = options.respectGitignore === false ? undefined : scopeAbove(root, options.boundary ?? root);
  let found = await new Walker(root, options).run(scope, task);
  const isAllIgnored = found.ignored > 0 && found.files.length + found.folders.length === 0;
  if (isAllIgnored && scope && (scope.names.length > 0 || workingTreeOf(root) === undefined)) {
    // A rule like `build/*` empties a folder without ignoring it. Whoever names that folder wants to see it too.
    // The same goes for an unpacked source archive, whose files were tracked in spite of its rules.
    found = await new Walker(root, options).run(undefined, task);
  }
  return {
    ...found,
    files: found.files.filter(fits).sort(),
    links: found.links.filter(fits).sort(),
    folders: found.folders.sort(),
    unreadable: found.unreadable.sort(),
  };
}

class Walker {
  private readonly found: Walk = { files: [], folders: [], links: [], unreadable: [], unreached: [], ignored: 0 };
  private readonly waiting: Folder[] = [];
  private readonly base: string;
  private readonly isExcluded: (path: string, isFolder: boolean) => boolean;

  constructor(root: string, options: WalkOptions) {
    this.base = root.endsWith(sep) ? root : root + sep;
    this.isExcluded = exclusionFilter(options.exclude);
  }

  async run(scope: Scope | undefined, task: Task): Promise<Walk> {
    const pause = pacer(task);
    this.visit({ prefix: "", scope });
    while (this.waiting.length > 0 && performance.now() < task.deadline) {
      this.visit(this.waiting.pop() as Folder);
      const paused = pause();
      if (paused) {
        await paused;
      }
    }
    return { ...this.found, unreached: this.waiting.map(({ prefix }) => prefix.slice(0, -1)) };
  }

  private visit({ prefix, scope: outer }: Folder): void {
    const entries = this.entriesOf(prefix);
    const scope = outer && enterFolder(outer, this.base + prefix, entries, prefix === "");
    if (outer && !scope) {
      this.found.ignored++;
      return;
    }
    if (prefix !== "") {
      this.found.folders.push(prefix.slice(0, -1));
    }
    for (const entry of entries) {
      const { name } = entry;
      const path = prefix + name;
      const isFolder = entry.isDirectory();
      if (name === ".git" || this.isExcluded(path, isFolder)) {
        continue;
      }
      const inner = isFolder && scope ? scopeBelow(scope, name) : undefined;
      if (scope && !(isFolder ? inner : listsFile(scope, name))) {
        this.found.ignored++;
      } else if (isFolder) {
        this.waiting.push({ prefix: `${path}/`, scope: inner });
      } else if (entry.isFile()) {
        this.found.files.push(path);
      } else if (entry.isSymbolicLink() && stampOf(this.base + path)) {
        this.found.files.push(path);
        this.found.links.push(path);
      }
    }
  }

  private entriesOf(prefix: string): Dirent[] {
    try {
      return readdirSync(this.base + prefix, { withFileTypes: true });
    } catch (error) {
      rethrowUnlessSystem(error);
      this.found.unreadable.push(prefix.slice(0, -1) || ".");
      return [];
    }
  }
}
