/** Finds the workspace among the flags, the environment, the client and the current folder. */

import { readFileSync } from "node:fs";
import nodePath, { isAbsolute, join, resolve } from "node:path";
import { errorCode, Failure, succeeds } from "#core/errors";
import { decodeText } from "#text/decode";
import { contains, expandPath, type PathRules } from "./paths.ts";
import { entryAt, realPath } from "./real-path.ts";
import { homeFolder } from "./user-folders.ts";

type Environment = Record<string, string | undefined>;

export interface Clues {
  flag?: string;
  env: Environment;
  cwd: string;
  /** As the client sent them: URIs or bare paths. */
  clientRoots?: readonly string[];
  clientName?: string;
}

export interface FoundRoot {
  roots: string[];
  origin: string;
  /** Whether it outranks anything that a client could say. */
  isFinal: boolean;
}

/** These hold projects further down, as in /usr/src/app or /var/www, so only they themselves are ruled out. */
const POSIX_HUBS = /^\/(?:private\/?)?(?:usr(?:\/local|\/share)?|var|opt|home|root|mnt|media|srv|run|Users|Volumes)?$/;
const POSIX_SYSTEM =
  /^\/(?:(?:usr\/(?:local\/)?)?(?:s?bin|lib(?:32|64|exec)?)|(?:private\/)?etc|boot|proc|sys|snap|System|Library|Applications)(?:\/|$)|^\/dev$|\.app\/Contents(?:\/|$)/;
const WINDOWS_SYSTEM =
  /^[a-z]:\\(?:Users$|(?:Windows|Program Files(?: \(x86\))?|ProgramData)(?:\\|$))|\\AppData\\Local\\(?:Programs|AnthropicClaude)(?:\\|$)/i;
/** Reasonix, and any application built on Electron. */
const INSTALL_MARKS = ["Reasonix.exe", "reasonix-desktop.exe", "resources/app.asar", "resources.pak"];

export function findRoot({ flag, env, cwd, clientRoots = [], clientName = "" }: Clues): FoundRoot {
  const stated = { "--root": flag, REASONIX_WORKSPACE: env.REASONIX_WORKSPACE, MCP_WORKSPACE: env.MCP_WORKSPACE };
  for (const [origin, given] of Object.entries(stated)) {
    if (given || (origin === "--root" && given !== undefined)) {
      return { roots: [statedFolder(given, origin, cwd)], origin, isFinal: true };
    }
  }
  const sources: [string, () => readonly (string | undefined)[]][] = [
    ["the client's roots", () => clientRoots],
    ["CLAUDE_PROJECT_DIR", () => [env.CLAUDE_PROJECT_DIR]],
    ["Reasonix's state file", () => (/reasonix/i.test(clientName) ? [reasonixProject(env)] : [])],
    ["the current folder", () => (isProjectFolder(cwd) ? [cwd] : [])],
  ];
  for (const [origin, candidates] of sources) {
    const roots = candidates().flatMap((given) => (given ? (existingFolder(given) ?? []) : []));
    if (roots.length > 0) {
      return { roots, origin, isFinal: false };
    }
  }
  return { roots: [], origin: `the current folder, ${cwd}, is no project's`, isFinal: false };
}

/** A root that the user stated is never passed over, since the next candidate could be a wider one. */
function statedFolder(given: string, origin: string, cwd: string): string {
  const folder = given && existingFolder(resolve(cwd, expandPath(given, homeFolder())));
  if (!folder) {
    throw new Failure("not-found", `${origin} names "${given}", which is not a folder.`, "Give the project's folder.");
  }
  return folder;
}

function existingFolder(given: string): string | undefined {
  try {
    const path = expandPath(given, homeFolder());
    return isAbsolute(path) && entryAt(realPath(path))?.isDirectory() ? realPath(path) : undefined;
  } catch (error) {
    if (error instanceof Failure || errorCode(error) !== undefined) {
      return undefined;
    }
    throw error;
  }
}

function reasonixProject(env: Environment): string | undefined {
  const usual = process.platform === "win32" && env.APPDATA ? join(env.APPDATA, "reasonix") : undefined;
  const folder = env.REASONIX_STATE_HOME || env.REASONIX_HOME || usual || join(homeFolder(), ".reasonix");
  let project: string | undefined;
  succeeds(() => {
    project = decodeText(readFileSync(join(folder, "desktop-workspace")))?.trim();
  });
  return project;
}

/** Whether a server that starts here was put here by its client rather than by a project. */
export function isSystemFolder(folder: string, home: string, rules: PathRules = nodePath): boolean {
  if (rules.dirname(folder) === folder || contains(folder, home, rules)) {
    return true;
  }
  return rules.sep === "/" ? POSIX_HUBS.test(folder) || POSIX_SYSTEM.test(folder) : WINDOWS_SYSTEM.test(folder);
}

function isProjectFolder(cwd: string): boolean {
  const folder = existingFolder(cwd);
  if (!folder || isSystemFolder(folder, existingFolder(homeFolder()) ?? homeFolder())) {
    return false;
  }
  const install = folder.replace(/[\\/]versions(?:[\\/][^\\/]+)?$/, "");
  const has = (mark: string): boolean => [folder, install].some((place) => entryAt(join(place, mark))?.isFile());
  return !INSTALL_MARKS.some(has);
}
