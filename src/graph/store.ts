/** Keeps the whole graphs of recently used folders, and brings one up to date with its source on every call. */

import { garbageLimiter } from "#core/garbage";
import { Recent } from "#core/recent";
import { pacer, type Task } from "#core/task";
import { CACHE_VERSION } from "#embed/cache-version";
import { mayBeCode, mayHaveLinks } from "#languages/registry";
import { DiskSource } from "#project/disk-source";
import type { FileSource, ParsedVersion } from "#project/source";
import type { BlobCache } from "#workspace/blob-cache";
import { Graph } from "./graph.ts";
import { Program } from "./resolve/program.ts";
import { type Resolved, restoreGraph, saveGraph } from "./saved.ts";
import type { Unit } from "./unit.ts";

const MAX_KEPT_FILES = 60_000;
/** So that a crowd of tiny folders cannot stay for ever. */
const MIN_WEIGHT = 2000;
/** Parsing stops this much before the deadline, and resolving half as much, which leaves time to answer. */
const RESOLVING_MILLISECONDS_PER_FILE = 0.2;
const MAX_RESERVED_MILLISECONDS = 10_000;
/** While files are still to be parsed, the next call will undo much of what is resolved, so little time goes into it. */
const PROVISIONAL_MILLISECONDS = 3000;
/** What the resolver notes about files serves mostly their neighbours, and would otherwise be a third of the memory. */
const FILES_BETWEEN_RELEASES = 2000;
/** A graph is saved again once this share of its files has been resolved anew. */
const UNSAVED_SHARE = 0.1;

export interface WholeGraph {
  graph: Graph;
  source: FileSource;
  /** By file, for those that may be code. */
  records: ReadonlyMap<string, ParsedVersion>;
  /** How many files had to be resolved for this call. */
  resolvedCount: number;
}

export interface Listeners {
  /** The workers have parsed the files, and so are free while those are resolved. */
  onParsed?(records: WholeGraph["records"]): void;
  /** For work on each file that has its edges. It then runs in slices too, and counts toward the deadline. */
  onResolved?(graph: Graph, unit: Unit): void;
}

interface Kept extends Resolved {
  /** How many files have been resolved since it was last saved. */
  unsaved: number;
}

export class GraphStore {
  private readonly cache: BlobCache | undefined;
  private readonly graphs = new Recent<string, Kept>(MAX_KEPT_FILES);

  constructor(services: { cache?: BlobCache }) {
    this.cache = services.cache;
  }

  /** Parses and resolves every file. Only the graph of the disk is kept for the next call. */
  async whole(source: FileSource, task: Task, listeners: Listeners = {}): Promise<WholeGraph> {
    const code = source.files.filter(mayBeCode);
    const reserve = Math.min(MAX_RESERVED_MILLISECONDS, code.length * RESOLVING_MILLISECONDS_PER_FILE);
    const found = await source.facts(code, { ...task, deadline: task.deadline - reserve });
    const records = new Map(found.map((record, position) => [code[position] ?? "", record]));
    listeners.onParsed?.(records);
    const key =
      source instanceof DiskSource ? `${CACHE_VERSION} graph ${source.sandbox.key} ${source.root}` : undefined;
    const kept = this.bringUpToDate(key, source, records);
    const { graph } = kept;
    const isProvisional = found.some(({ parsed }) => parsed === "not reached in time");
    const limit = isProvisional ? performance.now() + PROVISIONAL_MILLISECONDS : Number.POSITIVE_INFINITY;
    const deadline = Math.min(limit, task.deadline - reserve / 2);
    const resolvedCount = await resolve(kept, { ...task, deadline }, listeners);
    kept.unsaved += resolvedCount;
    if (key !== undefined && !isProvisional && kept.unsaved > graph.units.length * UNSAVED_SHARE) {
      kept.unsaved = 0;
      this.cache?.setLater(key, () => saveGraph(kept));
    }
    for (const { file } of graph.unreached) {
      records.set(file, { ...(records.get(file) as ParsedVersion), parsed: "not reached in time" });
    }
    return { graph, source, records, resolvedCount };
  }

  /** A graph of every file with its occurrences, in which nothing is resolved until it is asked for. It is not kept. */
  async withOccurrences(source: FileSource, task: Task): Promise<WholeGraph> {
    const code = source.files.filter(mayHaveLinks);
    const found = await source.facts(code, task, { withOccurrences: true });
    const records = new Map(found.map((record, position) => [code[position] ?? "", record]));
    return { graph: this.bringUpToDate(undefined, source, records).graph, source, records, resolvedCount: 0 };
  }

  private bringUpToDate(key: string | undefined, source: FileSource, records: Kept["records"]): Kept {
    const { files } = source;
    const earlier = key === undefined ? undefined : this.graphs.get(key);
    const kept = earlier?.graph.layout.isCurrent(files) ? earlier : emptyGraph(source);
    kept.records = records;
    for (const [file, { parsed }] of records) {
      if (kept.program.update(file, typeof parsed === "string" ? undefined : parsed)) {
        kept.graph.dropIndexes();
      }
    }
    if (key !== undefined) {
      this.graphs.set(key, kept, Math.max(MIN_WEIGHT, files.length));
      const saved = kept === earlier ? undefined : this.cache?.get(key);
      if (saved) {
        restoreGraph(kept, saved);
      }
    }
    return kept;
  }
}

function emptyGraph({ layout, files }: FileSource): Kept {
  const program = new Program(layout);
  return { program, graph: new Graph(program), files, records: new Map(), unsaved: 0 };
}

/** Works in slices that let other calls through, and gives the number of files that had no edges yet. */
async function resolve({ graph, program }: Kept, task: Task, { onResolved }: Listeners): Promise<number> {
  const limitGarbage = garbageLimiter();
  const pause = pacer(task);
  program.sweep();
  if (graph.unreached.size > 0) {
    graph.unreached.clear();
    graph.dropIndexes();
  }
  let count = 0;
  for (const unit of graph.units) {
    const isLate = performance.now() > task.deadline;
    const isNew = !unit.derived.edges;
    if (isLate) {
      if (isNew) {
        graph.unreached.add(unit);
      }
      continue;
    }
    graph.rowsOf(unit);
    onResolved?.(graph, unit);
    unit.derived.dropTerms();
    if (isNew && ++count % FILES_BETWEEN_RELEASES === 0) {
      for (const other of graph.units) {
        other.release();
      }
    }
    limitGarbage();
    const paused = pause();
    if (paused) {
      await paused;
    }
  }
  return count;
}
