/** A whole project as it is now, or as it was at a commit. */

import { join } from "node:path";
import { MAX_PARSE_BYTES } from "#core/limits";
import type { FileFacts } from "#core/model";
import type { Task } from "#core/task";
import { Graph } from "#graph/graph";
import { ProjectLayout } from "#graph/layout";
import { languageOfPath } from "#languages/registry";
import type { FactsStore } from "#project/facts-store";
import { decodeText } from "#text/decode";
import { changedFiles } from "#workspace/git/changes";
import { EXECUTABLE_MODE, FILE_MODE } from "#workspace/git/objects";
import type { Checkout } from "#workspace/git/revisions";
import { readBytes } from "#workspace/read";

/** Files and their content. */
export interface Tree {
  /** Absolute. */
  root: string;
  /** Relative to the root. */
  files: readonly string[];
  /** The content of those files that are not as on the disk. */
  overlay?: ReadonlyMap<string, Buffer>;
}

export interface Snapshot extends Tree {
  /** Of the source files. */
  facts: ReadonlyMap<string, FileFacts>;
  graph: Graph;
  mayRead(path: string): boolean;
}

/** Empty for a file that is binary or cannot be read. */
export function textIn(tree: Tree, file: string): string {
  const bytes = tree.overlay?.get(file) ?? readBytes(join(tree.root, file), MAX_PARSE_BYTES);
  return (typeof bytes === "string" ? undefined : decodeText(bytes)) ?? "";
}

/** Only the files that differ from the working tree are parsed. `checkout` was opened at the snapshot's root. */
export async function snapshotAt(
  commit: string | undefined,
  now: Snapshot,
  checkout: Checkout,
  store: FactsStore,
  task: Task,
): Promise<Snapshot> {
  const changes = (await changedFiles(checkout, { base: commit, target: undefined }, task)).files;
  if (changes.length === 0) {
    return now;
  }
  const files = new Set(now.files);
  const facts = new Map(now.facts);
  const overlay = new Map<string, Buffer>();
  for (const { file, before } of changes) {
    facts.delete(file);
    files.delete(file);
    if (typeof before?.bytes === "object" && [FILE_MODE, EXECUTABLE_MODE].includes(before.mode)) {
      files.add(file);
      overlay.set(file, before.bytes);
    }
  }
  const tree = { root: now.root, files: [...files].sort(), overlay };
  const sources = [...overlay.keys()].filter((file) => languageOfPath(file)?.kind === "code" || now.facts.has(file));
  const results = await store.ofTexts(
    sources.map((file) => ({ path: file, text: textIn(tree, file) })),
    task,
  );
  results.forEach((parsed, position) => {
    if (typeof parsed !== "string") {
      facts.set(sources[position] ?? "", parsed);
    }
  });
  const graph = new Graph(new ProjectLayout(tree.root, tree.files, now.mayRead));
  for (const [file, known] of facts) {
    graph.update(file, known);
  }
  return { ...tree, facts, graph, mayRead: now.mayRead };
}
