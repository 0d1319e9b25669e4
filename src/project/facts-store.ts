/** Gives the facts of files and texts, checked against the disk on every call. */

import { deserialize } from "bun:jsc";
import { MAX_PARSE_BYTES } from "#core/limits";
import { Recent } from "#core/recent";
import { pacer, type Task } from "#core/task";
import { languageOf, languageOfPath, mayBeScript } from "#languages/registry";
import { contentKey, PARSE_FILE, PARSE_TEXT, type Parsed, type SourceText } from "#parse/jobs";
import type { Pool } from "#workspace/pool/pool";
import { readBytes } from "#workspace/read";
import { hasShebang, isUnchanged, type Stamp, stampOf } from "#workspace/stamp";
import { parseInPool } from "./parse-in-pool.ts";

const MAX_REMEMBERED_FILES = 250_000;
const MAX_REMEMBERED_TEXT_LENGTH = 4_000_000;

export interface FileRecord {
  size: number;
  modifiedMs: number;
  mode: number;
  /** Differs whenever the content does. */
  version: string;
  parsed: Parsed;
}

interface Entry {
  stamp: Stamp;
  /** The `contentKey` that `parsed` belongs to. */
  key: string | undefined;
  parsed: Parsed;
}

const MISSING: FileRecord = { size: 0, modifiedMs: 0, mode: 0, version: "", parsed: "unreadable" };

function recordOf(entry: Entry | undefined): FileRecord {
  if (!entry) {
    return MISSING;
  }
  const { size, modifiedMs, changedMs, mode } = entry.stamp;
  return { size, modifiedMs, mode, version: entry.key ?? `${size}-${changedMs}`, parsed: entry.parsed };
}

/** These say more about the moment than about the file, so they are never remembered. */
function isPassing(parsed: Parsed): boolean {
  return parsed === "not reached in time" || parsed === "unreadable";
}

export class FactsStore {
  private readonly pool: Pool;
  private readonly files = new Map<string, Entry>();
  private readonly texts = new Recent<string, Parsed>(MAX_REMEMBERED_TEXT_LENGTH);

  constructor(pool: Pool) {
    this.pool = pool;
  }

  /** One record for each absolute path, in the same order. An unchanged file gives the very same `parsed` object. */
  async ofFiles(paths: readonly string[], task: Task): Promise<FileRecord[]> {
    if (this.files.size > MAX_REMEMBERED_FILES) {
      this.files.clear();
    }
    const pause = pacer(task);
    const entries = new Map<string, Entry>();
    const unparsed = new Map<string, Stamp>();
    for (const path of paths) {
      const stamp = stampOf(path);
      const entry = stamp && this.withoutParsing(path, stamp);
      if (entry) {
        this.files.set(path, entry);
        entries.set(path, entry);
      } else if (stamp) {
        unparsed.set(path, stamp);
      }
      await pause();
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
      if (!isPassing(parsed)) {
        this.texts.set(contentKey(source.path, source.text), parsed, source.text.length + 1);
      }
    };
    const unparsed = sources.filter((source) => !results.has(source));
    await parseInPool(this.pool, unparsed, { job: PARSE_TEXT, options: { withDetail: true }, task, onResult });
    return sources.map((source) => results.get(source) ?? "not reached in time");
  }

  private refusalOf({ path, text }: SourceText): Parsed | undefined {
    if (!languageOf(path, text)) {
      return "no outline";
    }
    return text.length > MAX_PARSE_BYTES ? "too large" : undefined;
  }

  private withoutParsing(path: string, stamp: Stamp): Entry | undefined {
    const known = this.files.get(path);
    if (known && isUnchanged(known.stamp, stamp)) {
      return known;
    }
    if (!languageOfPath(path) && !(mayBeScript(path) && hasShebang(path))) {
      return { stamp, key: undefined, parsed: "no outline" };
    }
    if (stamp.size > MAX_PARSE_BYTES) {
      return { stamp, key: undefined, parsed: "too large" };
    }
    const bytes = known?.key && known.stamp.size === stamp.size ? readBytes(path, MAX_PARSE_BYTES) : "unreadable";
    return known && typeof bytes !== "string" && contentKey(path, bytes) === known.key
      ? { ...known, stamp }
      : undefined;
  }

  /** Large files go first, so that no process is left with one at the end. */
  private async parseFiles(stamps: ReadonlyMap<string, Stamp>, entries: Map<string, Entry>, task: Task): Promise<void> {
    const paths = [...stamps].sort(([, left], [, right]) => right.size - left.size).map(([path]) => path);
    await parseInPool(this.pool, paths, {
      job: PARSE_FILE,
      options: {},
      task,
      onResult: (result, path) => {
        const stamp = stamps.get(path) as Stamp;
        const isLost = typeof result === "string";
        const entry = {
          stamp,
          key: isLost ? undefined : result.key,
          parsed: isLost ? result : deserialize(result.payload),
        };
        entries.set(path, entry);
        if (!isPassing(entry.parsed)) {
          this.files.set(path, entry);
        }
      },
    });
  }
}
