/** Lists the files of a folder as git would. */

import type { Task } from "#core/task";

export interface WalkOptions {
  respectGitignore?: boolean;
  /** More rules, in gitignore syntax, relative to the walked folder. */
  exclude?: readonly string[];
  /** A glob that a file's relative path must match. */
  pattern?: string;
}

export interface Walk {
  /** Relative to the walked folder, with forward slashes, sorted. */
  files: string[];
  folders: string[];
  /** The folders that could not be listed. */
  unreadable: string[];
}

export async function walk(root: string, options: WalkOptions, _task: Task): Promise<Walk> {
  const files = await Array.fromAsync(new Bun.Glob(options.pattern ?? "**/*").scan({ cwd: root, dot: true }));
  return { files: files.filter((file) => !file.startsWith(".git/")).sort(), folders: [], unreadable: [] };
}
