/** Scanwright's entry in a client's list of servers. */

import type { Client } from "./clients.ts";

export const SERVER_NAME = "scanwright";

/** How a client is to start the server. */
export interface Launch {
  /** The program, and any words that come before `serve`. */
  program: readonly string[];
  /** A workspace that the user named, which replaces any in the entry. */
  root?: string;
  /** The workspace of a new entry when none was named. */
  defaultRoot?: string;
}

export type EntryFields = Record<string, string | string[]>;

/** The flags of an earlier entry stay, since dropping `--read-only` or `--lock` would quietly allow more. */
export function entryFields(client: Client, launch: Launch, earlierArguments?: unknown): EntryFields {
  const spelled = (path: string): string => (client.needsForwardSlashes ? path.replaceAll("\\", "/") : path);
  const [command = "", ...leading] = launch.program.map(spelled);
  const flags = serveFlags(earlierArguments);
  const needsDefault = flags === undefined || (client.needsRoot && !flags.some(isRootFlag));
  const root = launch.root ?? (needsDefault ? launch.defaultRoot : undefined);
  const args = [...leading, "serve", ...(root === undefined ? (flags ?? []) : withRoot(flags ?? [], spelled(root)))];
  return client.isTyped ? { type: "stdio", command, args } : { command, args };
}

function serveFlags(words: unknown): string[] | undefined {
  return Array.isArray(words) && words.includes("serve")
    ? words.slice(words.indexOf("serve") + 1).map(String)
    : undefined;
}

function isRootFlag(word: string): boolean {
  return word === "--root" || word.startsWith("--root=");
}

function withRoot(flags: readonly string[], root: string): string[] {
  const position = flags.findIndex(isRootFlag);
  if (position === -1) {
    return [...flags, "--root", root];
  }
  return flags.toSpliced(position, flags[position] === "--root" ? 2 : 1, "--root", root);
}
