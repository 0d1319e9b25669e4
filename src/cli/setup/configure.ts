/** Prints a client's configuration, or writes it into the client's file. */

import { isUtf8 } from "node:buffer";
import { resolve } from "node:path";
import { Failure } from "#core/errors";
import { isSystemFolder } from "#workspace/find-root";
import { expandPath } from "#workspace/paths";
import { readBytes } from "#workspace/read";
import { entryAt, realPath } from "#workspace/real-path";
import { homeFolder } from "#workspace/user-folders";
import { Workspace } from "#workspace/workspace";
import { Writer } from "#workspace/write/writer";
import { harmless, print, terminalTask } from "../terminal.ts";
import type { Client } from "./clients.ts";
import type { Launch } from "./entry.ts";
import { mergeEntry } from "./merge.ts";
import { programWords } from "./program-path.ts";

const MAX_CONFIG_BYTES = 64 * 1024 * 1024;
const BYTE_ORDER_MARK = "\ufeff";

export interface SetupFlags {
  write?: boolean;
  root?: string;
  file?: string;
}

export async function configure(client: Client, flags: SetupFlags): Promise<void> {
  const home = homeFolder();
  const root = flags.root === undefined ? undefined : existingFolder(resolve(expandPath(flags.root, home)));
  const project = root ?? process.cwd();
  const exists = (path: string): boolean => entryAt(path) !== undefined;
  const usualFile = client.file({ project, home, platform: process.platform, env: process.env, exists });
  const file = flags.file === undefined ? usualFile : resolve(expandPath(flags.file, home));
  const launch: Launch = { program: programWords(), root, defaultRoot: root ?? defaultRoot(client, project) };
  if (flags.write) {
    await print(await write(file, client, launch));
    return;
  }
  // Only the configuration goes to standard output, so that it can be piped.
  process.stderr.write(harmless(`${client.title} reads this from ${file}. Add --write to merge it in.\n`));
  await print(mergeEntry("", file, client, launch).trimEnd());
}

function existingFolder(path: string): string {
  if (!entryAt(realPath(path))?.isDirectory()) {
    throw new Failure("not-found", `There is no folder at ${path}.`, "Give --root the project's folder.");
  }
  return path;
}

function defaultRoot(client: Client, project: string): string | undefined {
  if (!client.needsRoot) {
    return client.rootVariable;
  }
  if (isSystemFolder(realPath(project), realPath(homeFolder()))) {
    const cause = `${client.title} needs a project's folder, and ${project} is not one.`;
    throw new Failure("bad-argument", cause, "Run setup in the project, or add --root FOLDER.");
  }
  return project;
}

async function write(file: string, client: Client, launch: Launch): Promise<string> {
  const path = realPath(file);
  // The file is its own sandbox, wherever it lies.
  const caller = { tool: "setup", workspace: new Workspace(path), task: terminalTask(), notes: new Set<string>() };
  const outcome = await new Writer().change(caller, "optimistic", async (commit) => {
    const before = entryAt(path) && readConfig(file);
    const text = before?.toString() ?? "";
    const mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    const merged = mark + mergeEntry(text.slice(mark.length), file, client, launch);
    if (merged === text) {
      return `${file} already starts this Scanwright. Nothing changed.`;
    }
    await commit([{ kind: "write", path, bytes: Buffer.from(merged), before }]);
    return `Wrote ${file}. Restart ${client.title} to load Scanwright.`;
  });
  return [outcome, ...caller.notes].join("\n");
}

function readConfig(file: string): Buffer {
  const bytes = readBytes(file, MAX_CONFIG_BYTES);
  if (typeof bytes === "string") {
    throw new Failure("disk", `${file} was left alone: it is ${bytes}.`, "Check it, or name another with --file.");
  }
  if (!isUtf8(bytes)) {
    throw new Failure(
      "encoding",
      `${file} was left alone: it is not UTF-8.`,
      "Save it as UTF-8, which clients expect.",
    );
  }
  return bytes;
}
