/** A temporary workspace with the tool table running in this process. */

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { unboundedTask } from "#core/task";
import { Connection, Services, ToolContext } from "#tools/context";
import { runTool } from "#tools/run";
import { toolNamed } from "#tools/table";
import { Workspace, type WorkspaceOptions } from "#workspace/workspace";

export type Files = Record<string, string | Uint8Array>;

/** One pool for the whole test run, because starting workers from source is slow. */
export const services = new Services();

const folders: string[] = [];

/** The preload in bunfig.toml runs this after every test. */
export function removeTemporaryFolders() {
  for (const folder of folders.splice(0)) {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function writeFiles(root: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
}

export function temporaryFolder(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "scanwright-test-")));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}

export function project(files: Files = {}, maxOutput = Number.POSITIVE_INFINITY, options: WorkspaceOptions = {}) {
  const root = temporaryFolder(files);
  const connection = new Connection({ services, workspace: new Workspace(root, options), maxOutput });
  const call = (tool: string, input: object = {}) =>
    runTool(toolNamed(tool), input, new ToolContext(connection, unboundedTask()));
  const expecting =
    (isError: boolean) =>
    async (tool: string, input: object = {}) => {
      const result = await call(tool, input);
      if (result.isError !== isError) {
        throw new Error(`${tool} ${isError ? "was not refused" : "failed"}: ${result.text}`);
      }
      return result.text;
    };
  const ok = expecting(false);
  return {
    root,
    connection,
    call,
    ok,
    refused: expecting(true),
    json: async (tool: string, input: object) => JSON.parse(await ok(tool, { ...input, output_format: "json" })),
    write: (more: Files) => writeFiles(root, more),
    git: (...words: string[]) => git(root, ...words),
  };
}

export function git(root: string, ...words: string[]) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  const done = Bun.spawnSync(["git", ...identity, ...words], { cwd: root, env: process.env });
  if (!done.success) {
    throw new Error(`git ${words.join(" ")}: ${done.stderr}`);
  }
  return done.stdout.toString();
}
