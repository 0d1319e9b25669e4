/** The terms of every file that a query has covered. Each file's entry lasts until its content changes. */

import type { Gap } from "#core/coverage";
import type { FileFacts } from "#core/model";
import { pacer } from "#core/task";
import { noteGap } from "#project/coverage";
import type { FileRecord } from "#project/facts-store";
import { pathsBelow } from "#workspace/paths";
import { COUNT_TERMS } from "../jobs.ts";
import type { SearchScope } from "../scope.ts";
import { type Role, roleOfFile } from "../structures/result.ts";
import { type TermCounts, Vocabulary } from "./terms.ts";

const MAX_REMEMBERED_FILES = 250_000;
const BATCH_SIZE = 100;

/** One file, as the ranking sees it. */
export interface Document {
  file: string;
  facts: FileFacts | undefined;
  role: Role;
  body: TermCounts;
  /** The names of its symbols. */
  names: TermCounts;
  path: TermCounts;
}

interface Entry {
  version: string;
  body: TermCounts | Gap;
  /** Kept for the folder that asked last, because a file's path and role depend on it. */
  document?: Document;
}

export class TermIndex {
  readonly vocabulary = new Vocabulary();
  private readonly entries = new Map<string, Entry>();

  /** `checked` holds the records that this call has already compared with the disk. */
  async documents(scope: SearchScope, checked: ReadonlyMap<string, FileRecord> = new Map()): Promise<Document[]> {
    if (this.entries.size > MAX_REMEMBERED_FILES) {
      this.entries.clear();
    }
    const paths = pathsBelow(scope.folder, scope.files);
    const unchecked = paths.filter((_path, position) => !checked.has(scope.files[position] as string));
    const fresh = (await scope.facts.ofFiles(unchecked, scope.task)).values();
    const records = scope.files.map((file) => checked.get(file) ?? fresh.next().value);
    const versions = new Map(paths.map((path, position) => [path, records[position]?.version ?? ""]));
    const entries = await this.currentEntries(scope, versions);
    const pause = pacer(scope.task);
    const documents: Document[] = [];
    for (const [position, file] of scope.files.entries()) {
      const entry = entries.get(paths[position] as string) as Entry;
      const parsed = records[position]?.parsed ?? "unreadable";
      const facts = typeof parsed === "string" ? undefined : parsed;
      if (typeof entry.body === "string") {
        scope.coverage.add(entry.body, scope.display(file));
        continue;
      }
      if (!facts || facts.problems.length > 0) {
        noteGap(scope.coverage, parsed, scope.display(file));
      }
      if (entry.document?.file !== file || entry.document.facts !== facts) {
        entry.document = this.describe(file, facts, entry.body);
        await pause();
      }
      documents.push(entry.document);
    }
    return documents;
  }

  private async currentEntries(scope: SearchScope, versions: ReadonlyMap<string, string>): Promise<Map<string, Entry>> {
    const entries = new Map<string, Entry>();
    const stale: string[] = [];
    for (const [path, version] of versions) {
      const known = this.entries.get(path);
      if (known?.version === version) {
        entries.set(path, known);
      } else {
        stale.push(path);
      }
    }
    const settle = (body: TermCounts | Gap, path: string): void => {
      const entry = { version: versions.get(path) ?? "", body };
      entries.set(path, entry);
      if (body !== "unreadable" && body !== "not reached in time") {
        this.entries.set(path, entry);
      }
    };
    await scope.pool.run(COUNT_TERMS, null, stale, {
      task: scope.task,
      batchSize: BATCH_SIZE,
      onResult: settle,
      onLoss: (loss, path) => settle(loss === "crashed" ? "unreadable" : loss, path),
    });
    return entries;
  }

  private describe(file: string, facts: FileFacts | undefined, body: TermCounts): Document {
    const symbols = facts?.symbols.filter(({ type }) => type !== "imports") ?? [];
    const names = this.vocabulary.count(symbols.map(({ name }) => name).join(" "));
    // The file's own name counts twice, and its extension not at all.
    const path = this.vocabulary.count(file.replace(/([^/]+)\.\w+$/, "$1 $1"));
    return { file, facts, role: roleOfFile(file, facts), body, names, path };
  }
}
