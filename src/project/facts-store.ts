/** Gives the facts of files and texts, checked against the disk on every call. */

import { garbageLimiter } from "#core/garbage";
import { MAX_PARSE_BYTES } from "#core/limits";
import { Recent } from "#core/recent";
import { pacer, type Task } from "#core/task";
import { CACHE_VERSION } from "#embed/cache-version";
import { languageOf, languageOfPath, mayBeScript } from "#languages/registry";
import { contentKey, PARSE_FILE, PARSE_TEXT, type Parsed, type ParsedFile, type SourceText } from "#parse/jobs";
import { fromPayload } from "#parse/payload";
import type { BlobCache } from "#workspace/blob-cache";
import type { Pool } from "#workspace/pool/pool";
import { readBytes } from "#workspace/read";
import { hasShebang, isUnchanged, type Stamp, stampOf } from "#workspace/stamp";
import { parseInPool } from "./parse-in-pool.ts";
import type { FactsOptions, ParsedVersion } from "./source.ts";

const MAX_REMEMBERED_FILES = 250_000;
const MAX_REMEMBERED_TEXT_LENGTH = 4_000_000;
/** After this many files that need parsing, the workers are started while the rest are still being checked. */
const MISSES_BEFORE_POOL = 8;

export interface FileRecord extends ParsedVersion {
  modifiedMs: number;
  mode: number;
}

interface KnownFile {
  stamp: Stamp;
  /** The `contentKey` that `parsed` belongs to. */
  key: string | undefined;
  parsed: Parsed;
}

const MISSING: FileRecord = { size: 0, modifiedMs: 0, mode: 0, version: "", parsed: "unreadable" };

function recordOf(entry: KnownFile | undefined): FileRecord {
  if (!entry) {
    return MISSING;
  }
  const { size, modifiedMs, changedMs, mode } = entry.stamp;
  return { size, modifiedMs, mode, version: entry.key ?? `${size}-${changedMs}`, parsed: entry.parsed };
}

/** These say more about the moment than about the file, so they are never remembered. */
function isTransient(parsed: Parsed): boolean {
  return parsed === "not reached in time" || parsed === "unreadable";
}

export class FactsStore {
  private readonly pool: Pool;
  private readonly cache: BlobCache | undefined;
  private readonly options: FactsOptions;
  private readonly files = new Map<string, KnownFile>();
  private readonly texts = new Recent<string, Parsed>(MAX_REMEMBERED_TEXT_LENGTH);

  /** All facts of one store are extracted with the same `options`. */
  constructor(pool: Pool, cache?: BlobCache, options: FactsOptions = {}) {
    this.pool = pool;
    this.cache = cache;
    this.options = options;
  }

  /** Call it before a walk whose files will all be needed. If none can be known yet, the workers start meanwhile. */
  expectFiles(): void {
    if (this.files.size === 0 && !this.hasCached) {
      this.pool.prepare();
    }
  }

  /** One record for each absolute path, in the same order. An unchanged file gives the very same `parsed` object. */
  async ofFiles(paths: readonly string[], task: Task): Promise<FileRecord[]> {
    if (this.files.size > MAX_REMEMBERED_FILES) {
      this.files.clear();
    }
    const pause = pacer(task);
    const entries = new Map<string, KnownFile>();
    const unparsed = new Map<string, Stamp>();
    for (const path of paths) {
      const stamp = stampOf(path);
      const entry = stamp && this.withoutParsing(path, stamp, task);
      if (entry) {
        entries.set(path, this.remember(path, entry));
      } else if (stamp && unparsed.set(path, stamp).size === MISSES_BEFORE_POOL) {
        this.pool.prepare();
      }
      const paused = pause();
      if (paused) {
        await paused;
      }
    }
    await this.parseFiles(unparsed, entries, task);
    return paths.map((path) => recordOf(entries.get(path)));
  }

  /** The facts of texts that the caller already holds, with their `detail`, in the same order. */
  async ofTexts(sources: readonly SourceText[], task: Task): Promise<Parsed[]> {
    const results = new Map<SourceText, Parsed>();
    for (const source of sources) {
      const known = this.refusalOf(source) ?? this.texts.get(contentKey(source.path, source.text));
      if (known) {
        results.set(source, known);
      }
    }
    const onResult = (parsed: Parsed, source: SourceText): void => {
      results.set(source, parsed);
      if (!isTransient(parsed)) {
        this.texts.set(contentKey(source.path, source.text), parsed, source.text.length + 1);
      }
    };
    const unparsed = sources.filter((source) => !results.has(source));
    const options = { ...this.options, withDetail: true };
    await parseInPool(this.pool, unparsed, { job: PARSE_TEXT, options, task, onResult });
    return sources.map((source) => results.get(source) ?? "not reached in time");
  }

  private get hasCached(): boolean {
    return this.cache?.isEmpty === false;
  }

  private cacheKey(key: string): string {
    return [CACHE_VERSION, ...Object.keys(this.options), key].join(" ");
  }

  private refusalOf({ path, text }: SourceText): Parsed | undefined {
    if (!languageOf(path, text)) {
      return "no outline";
    }
    return text.length > MAX_PARSE_BYTES ? "too large" : undefined;
  }

  private remember(path: string, entry: KnownFile): KnownFile {
    if (!isTransient(entry.parsed)) {
      this.files.set(path, entry);
    }
    return entry;
  }

  private withoutParsing(path: string, stamp: Stamp, task: Task): KnownFile | undefined {
    const known = this.files.get(path);
    if (known && isUnchanged(known.stamp, stamp)) {
      return known;
    }
    if (!languageOfPath(path) && !(mayBeScript(path) && hasShebang(path))) {
      return { stamp, key: undefined, parsed: "no outline" };
    }
    if (stamp.size > MAX_PARSE_BYTES || performance.now() > task.deadline) {
      return { stamp, key: undefined, parsed: stamp.size > MAX_PARSE_BYTES ? "too large" : "not reached in time" };
    }
    const bytes = known || this.hasCached ? readBytes(path, MAX_PARSE_BYTES) : undefined;
    if (bytes === undefined || typeof bytes === "string") {
      return undefined;
    }
    const key = contentKey(path, bytes);
    const payload = key === known?.key ? undefined : this.cache?.get(this.cacheKey(key));
    return key === known?.key || payload ? this.entryFor(path, stamp, key, payload) : undefined;
  }

  /** Keeps the old facts where the content is the same, so that the graph sees no change. */
  private entryFor(path: string, stamp: Stamp, key: string, payload: Uint8Array | undefined): KnownFile {
    const known = this.files.get(path);
    return { stamp, key, parsed: known?.key === key ? known.parsed : fromPayload(payload as Uint8Array) };
  }

  private async parseFiles(
    stamps: ReadonlyMap<string, Stamp>,
    entries: Map<string, KnownFile>,
    task: Task,
  ): Promise<void> {
    const limitGarbage = garbageLimiter();
    const onResult = (result: ParsedFile | Parsed, path: string): void => {
      limitGarbage();
      const stamp = stamps.get(path) as Stamp;
      if (typeof result === "object" && "payload" in result) {
        this.cache?.set(this.cacheKey(result.key), result.payload);
        entries.set(path, this.remember(path, this.entryFor(path, stamp, result.key, result.payload)));
      } else {
        entries.set(path, this.remember(path, { stamp, key: undefined, parsed: result }));
      }
    };
    await parseInPool(this.pool, parsingOrder(stamps), { job: PARSE_FILE, options: this.options, task, onResult });
  }
}

/**
 * Each process warms up anew for each language, so a language's files stay together and a minor one reaches few
 * processes. The main language comes last and ends in its smallest files, so that all processes finish together.
 */
function parsingOrder(stamps: ReadonlyMap<string, Stamp>): string[] {
  const files = [...stamps].map(([path, { size }]) => ({ path, size })).sort((left, right) => right.size - left.size);
  const groups = [...Map.groupBy(files, ({ path }) => languageOfPath(path)?.reader).values()].map((members) => ({
    paths: members.map(({ path }) => path),
    size: members.reduce((sum, { size }) => sum + size, 0),
  }));
  return groups.sort((left, right) => left.size - right.size).flatMap(({ paths }) => paths);
}
