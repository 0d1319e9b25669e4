/** Helpers for tests that judge tools by what they leave on disk. */

import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { project, temporaryFolder } from "../support/project.ts";

export type Project = ReturnType<typeof project>;

/** Every name, kind, mode and byte below a folder. */
export function treeOf(folder: string, prefix = ""): Record<string, string> {
  const tree: Record<string, string> = {};
  for (const name of readdirSync(folder).sort()) {
    const path = join(folder, name);
    const stats = lstatSync(path);
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isDirectory()) {
      Object.assign(tree, { [`${prefix}${name}/`]: mode }, treeOf(path, `${prefix}${name}/`));
    } else {
      tree[prefix + name] = stats.isSymbolicLink()
        ? `-> ${readlinkSync(path)}`
        : `${mode} ${readFileSync(path, "latin1")}`;
    }
  }
  return tree;
}

export function idIn(reply: string, name: "change_id" | "deletion_id" = "change_id") {
  const found = new RegExp(`${name}=(\\d+)`).exec(reply);
  if (!found) {
    throw new Error(`No ${name} in: ${reply}`);
  }
  return Number(found[1]);
}

export async function mark(p: Project, ...paths: string[]) {
  return idIn(await p.ok("batch_delete", { paths }), "deletion_id");
}

export async function remove(p: Project, ...paths: string[]) {
  return p.ok("confirm_deletions", { deletion_id: await mark(p, ...paths) });
}

export function bytesOf(p: Project, name: string) {
  return readFileSync(join(p.root, name));
}

/** The text of a file after one call of a tool on it. */
export async function after(name: string, before: string, tool: string, input: object) {
  const p = project({ [name]: before });
  await p.ok(tool, { path: name, ...input });
  return bytesOf(p, name).toString();
}

/** The reply to a call that must be refused and change nothing. */
export async function refusal(p: Project, tool: string, input: object) {
  const before = JSON.stringify(treeOf(p.root));
  const reply = await p.refused(tool, input);
  if (JSON.stringify(treeOf(p.root)) !== before) {
    throw new Error(`A refused ${tool} changed the tree.`);
  }
  return reply;
}

/** Sets variables until the end of the block. Use it with `using`. */
export function environment(values: Record<string, string>) {
  const earlier = Object.keys(values).map((name) => [name, process.env[name]] as const);
  Object.assign(process.env, values);
  return {
    [Symbol.dispose]() {
      for (const [name, value] of earlier) {
        if (value === undefined) {
          delete process.env[name];
        } else {
          process.env[name] = value;
        }
      }
    },
  };
}

/** An empty journal, so that changes count from 1. */
export function freshState() {
  const home = temporaryFolder();
  return { ...environment({ XDG_STATE_HOME: home }), folder: join(home, "scanwright") };
}
