/** Keeps the graphs of recently studied folders, and brings one up to date with the disk on every call. */

import { Recent } from "#core/recent";
import type { Task } from "#core/task";
import { CACHE_VERSION } from "#embed/cache-version";
import { languageOfPath, mayBeScript } from "#languages/registry";
import type { FactsStore, FileRecord } from "#project/facts-store";
import type { BlobCache } from "#workspace/blob-cache";
import { pathsBelow } from "#workspace/paths";
import { Graph } from "./graph.ts";
import { ProjectLayout } from "./layout.ts";
import { restoreGraph, type Studied, saveGraph } from "./saved.ts";

const MAX_KEPT_FILES = 60_000;
/** So that a crowd of tiny folders cannot stay for ever. */
const MIN_WEIGHT = 2000;
/** Parsing stops this much before the deadline, and resolving half as much, which leaves time to answer. */
const RESOLVING_MILLISECONDS_PER_FILE = 0.5;
const MAX_RESERVED_MILLISECONDS = 20_000;
/** While files are still to be parsed, the next call will undo much of what is resolved, so little time goes into it. */
const PROVISIONAL_MILLISECONDS = 3000;
/** A graph is saved again once this share of its files has been resolved anew. */
const UNSAVED_SHARE = 0.1;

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

interface Kept extends Studied {
  /** The graph's `resolvedCount` when it was last saved. */
  savedAt: number;
}

export class GraphStore {
  private readonly facts: FactsStore;
  private readonly cache: BlobCache | undefined;
  private readonly graphs = new Recent<string, Kept>(MAX_KEPT_FILES);

  constructor(services: { facts: FactsStore; cache?: BlobCache }) {
    this.facts = services.facts;
    this.cache = services.cache;
  }

  async study(request: GraphRequest, task: Task): Promise<Study> {
    const sources = request.files.filter(mayBeCode);
    const reserve = Math.min(MAX_RESERVED_MILLISECONDS, sources.length * RESOLVING_MILLISECONDS_PER_FILE);
    const deadline = task.deadline - reserve;
    const found = await this.facts.ofFiles(pathsBelow(request.root, sources), { ...task, deadline });
    const records = new Map(found.map((record, position) => [sources[position] ?? "", record]));
    const key = `${CACHE_VERSION} graph ${request.key} ${request.root}`;
    const kept = this.bringUpToDate(key, request, records);
    const { graph } = kept;
    const isProvisional = found.some(({ parsed }) => parsed === "not reached in time");
    const limit = isProvisional ? performance.now() + PROVISIONAL_MILLISECONDS : Number.POSITIVE_INFINITY;
    await graph.resolve({ ...task, deadline: Math.min(limit, task.deadline - reserve / 2) });
    if (!isProvisional && graph.resolvedCount - kept.savedAt > graph.units.length * UNSAVED_SHARE) {
      kept.savedAt = graph.resolvedCount;
      this.cache?.setLater(key, () => saveGraph(kept));
    }
    for (const { file } of graph.unreached) {
      records.set(file, { ...(records.get(file) as FileRecord), parsed: "not reached in time" });
    }
    return { graph, records };
  }

  private bringUpToDate(key: string, { root, files, mayRead }: GraphRequest, records: Study["records"]): Kept {
    const earlier = this.graphs.get(key);
    const kept = earlier?.graph.layout.isCurrent(files)
      ? earlier
      : { graph: new Graph(new ProjectLayout(root, files, mayRead)), files, records, savedAt: 0 };
    kept.records = records;
    this.graphs.set(key, kept, Math.max(MIN_WEIGHT, files.length));
    for (const [file, { parsed }] of records) {
      kept.graph.update(file, typeof parsed === "string" ? undefined : parsed);
    }
    const saved = kept === earlier ? undefined : this.cache?.get(key);
    if (saved) {
      restoreGraph(kept, saved);
    }
    return kept;
  }
}
