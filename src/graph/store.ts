/** Keeps the graphs of recently studied folders, and brings one up to date with the disk on every call. */

import { Recent } from "#core/recent";
import type { Task } from "#core/task";
import { languageOfPath, mayBeScript } from "#languages/registry";
import type { FactsStore, FileRecord } from "#project/facts-store";
import { pathsBelow } from "#workspace/paths";
import { Graph } from "./graph.ts";
import { ProjectLayout } from "./layout.ts";

const MAX_KEPT_FILES = 60_000;
/** So that a crowd of tiny folders cannot stay for ever. */
const MIN_WEIGHT = 2000;
/** Parsing stops this much before the deadline, and resolving half as much, which leaves time to answer. */
const RESOLVING_MILLISECONDS_PER_FILE = 0.5;
const MAX_RESERVED_MILLISECONDS = 20_000;

export interface GraphRequest {
  /** Absolute. */
  root: string;
  /** Relative to the root. */
  files: readonly string[];
  /** Graphs are shared between connections with equal keys, so the key must tell what `mayRead` allows. */
  key: string;
  mayRead(path: string): boolean;
}

export interface Study {
  graph: Graph;
  /** By file, for those of the request that may be code. */
  records: ReadonlyMap<string, FileRecord>;
}

function mayBeCode(file: string): boolean {
  const language = languageOfPath(file);
  return language ? language.kind === "code" : mayBeScript(file);
}

export class GraphStore {
  private readonly facts: FactsStore;
  private readonly graphs = new Recent<string, Graph>(MAX_KEPT_FILES);

  constructor(services: { facts: FactsStore }) {
    this.facts = services.facts;
  }

  async study({ root, files, key, mayRead }: GraphRequest, task: Task): Promise<Study> {
    const sources = files.filter(mayBeCode);
    const reserve = Math.min(MAX_RESERVED_MILLISECONDS, sources.length * RESOLVING_MILLISECONDS_PER_FILE);
    const deadline = task.deadline - reserve;
    const found = await this.facts.ofFiles(pathsBelow(root, sources), { ...task, deadline });
    const records = new Map(found.map((record, position) => [sources[position] ?? "", record]));
    const kept = this.graphs.get(`${key} ${root}`);
    const graph = kept?.layout.isCurrent(files) ? kept : new Graph(new ProjectLayout(root, files, mayRead));
    this.graphs.set(`${key} ${root}`, graph, Math.max(MIN_WEIGHT, files.length));
    for (const [file, { parsed }] of records) {
      graph.update(file, typeof parsed === "string" ? undefined : parsed);
    }
    await graph.resolve({ ...task, deadline: task.deadline - reserve / 2 });
    for (const { file } of graph.unreached) {
      records.set(file, { ...(records.get(file) as FileRecord), parsed: "not reached in time" });
    }
    return { graph, records };
  }
}
