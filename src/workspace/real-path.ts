/** Finds where a path really leads, whether or not its last parts exist. */

import { lstatSync, readdirSync, readlinkSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, parse, sep } from "node:path";
import { errorCode, Failure, orNothing } from "#core/errors";

const MAX_LINKS = 40;
const SEPARATORS = sep === "/" ? "/" : /[\\/]/;

/** What is at a path, without following a link there. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") {
      return undefined;
    }
    throw error;
  }
}

export function namesIn(folder: string): string[] {
  return readdirSync(folder).sort();
}

/** What a link says, and what it leads to if that can be reached. */
export function linkTarget(link: string): { text: string; stats: Stats | undefined } {
  return { text: readlinkSync(link), stats: orNothing(() => statSync(link)) };
}

/** Resolves every link of an absolute path, even one whose target is missing, since a write would create that. */
export function realPath(path: string): string {
  let real = parse(path).root;
  const waiting = path.slice(real.length).split(SEPARATORS).reverse();
  let links = 0;
  for (let name = waiting.pop(); name !== undefined; name = waiting.pop()) {
    const next = childOf(real, name);
    if (!entryAt(next)?.isSymbolicLink()) {
      real = next;
      continue;
    }
    if (++links > MAX_LINKS) {
      throw new Failure("wrong-kind", `The symbolic links at ${path} form a loop.`, "Repair or delete the link.");
    }
    const target = readlinkSync(next);
    const { root } = parse(target);
    real = isAbsolute(target) ? root : real;
    waiting.push(...target.slice(root.length).split(SEPARATORS).reverse());
  }
  return process.platform === "linux" ? real : withStoredCase(real);
}

/** The same, but a link in the last place stays: it is the link that is moved or deleted. */
export function realEntryPath(path: string): string {
  return childOf(realPath(dirname(path)), basename(path));
}

/** An accented name has two spellings, NFC and NFD. One that is missing stands for the one that exists. */
function childOf(folder: string, name: string): string {
  const path = join(folder, name);
  if (name.normalize("NFC") === name.normalize("NFD") || entryAt(path) || !entryAt(folder)?.isDirectory()) {
    return path;
  }
  const matches = readdirSync(folder).filter((other) => other.normalize() === name.normalize());
  if (matches.length > 1) {
    const cause = `${matches.length} names in ${folder} are Unicode spellings of "${name}".`;
    throw new Failure("ambiguous", cause, "Copy the exact name from list_directory.");
  }
  return join(folder, matches[0] ?? name);
}

/** Where names ignore case or have short forms, only the system knows the spelling by which paths can be compared. */
function withStoredCase(path: string): string {
  const stats = entryAt(path);
  if (stats?.isFile() || stats?.isDirectory()) {
    return realpathSync.native(path);
  }
  return dirname(path) === path ? path : join(withStoredCase(dirname(path)), basename(path));
}
