/** Counts words in every text file of a tree. Asked the same again, it reads only the files that changed. */

import { join } from "node:path";
import { MAX_PARSE_BYTES } from "#core/limits";
import { Recent } from "#core/recent";
import { pacer, type Task } from "#core/task";
import { decodeText } from "#text/decode";
import { detectFromHead } from "#text/detect";
import { readBytes } from "#workspace/read";
import { isUnchanged, type Stamp, stampOf } from "#workspace/stamp";
import type { Tree } from "../snapshot.ts";
import { WordFinder } from "./words.ts";

const MAX_REMEMBERED_FILES = 100_000;

type Findings = Map<string, { stamp: Stamp; hashes: number[] }>;

function wordsIn(bytes: Buffer | string, finder: WordFinder): number[] {
  const format = typeof bytes === "string" ? "binary" : detectFromHead(bytes);
  if (typeof bytes === "string" || format === "binary") {
    return [];
  }
  return finder.find(format && format.encoding.unitSize > 1 ? Buffer.from(decodeText(bytes) ?? "") : bytes);
}

export class MentionCounter {
  private readonly remembered = new Recent<string, Findings>(MAX_REMEMBERED_FILES);

  /** By hash. Nothing if the task's time ran out, since a partial count would make used names look unused. */
  async count(tree: Tree, hashes: readonly number[], task: Task): Promise<Map<number, number> | undefined> {
    const finder = new WordFinder(hashes);
    const key = `${Bun.hash(Int32Array.from(hashes))} ${tree.root}`;
    const findings: Findings = this.remembered.get(key) ?? new Map();
    this.remembered.set(key, findings, tree.files.length + 1);
    const onDisk = (file: string): number[] => {
      const path = join(tree.root, file);
      const [stamp, known] = [stampOf(path), findings.get(file)];
      if (!stamp || (known && isUnchanged(known.stamp, stamp))) {
        return (stamp && known?.hashes) ?? [];
      }
      const found = wordsIn(readBytes(path, MAX_PARSE_BYTES), finder);
      findings.set(file, { stamp, hashes: found });
      return found;
    };
    const counts = new Map<number, number>();
    const pause = pacer(task);
    for (const file of tree.files) {
      const content = tree.overlay?.get(file);
      for (const hash of content ? wordsIn(content, finder) : onDisk(file)) {
        counts.set(hash, (counts.get(hash) ?? 0) + 1);
      }
      await pause();
      if (performance.now() > task.deadline) {
        return undefined;
      }
    }
    return counts;
  }
}
