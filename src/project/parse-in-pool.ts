/** Runs a parsing job, and gives a file that takes its process down one more try with the sturdier parser. */

import type { Gap } from "#core/coverage";
import type { Task } from "#core/task";
import type { ExtractOptions } from "#parse/extractor";
import type { Job } from "#workspace/pool/job";
import type { Pool } from "#workspace/pool/pool";

export interface ParseRun<Item, Result> {
  job: Job<ExtractOptions, Item, Result>;
  options: ExtractOptions;
  task: Task;
  onResult(result: Result | Gap, item: Item): void;
}

export async function parseInPool<Item, Result>(
  pool: Pool,
  items: readonly Item[],
  run: ParseRun<Item, Result>,
): Promise<void> {
  const { job, options, task, onResult } = run;
  const crashed: Item[] = [];
  if (items.length > 0) {
    await pool.run(job, options, items, {
      task,
      onResult,
      onLoss: (loss, item) => (loss === "crashed" ? crashed.push(item) : onResult(loss, item)),
    });
  }
  if (crashed.length > 0) {
    await pool.run(job, { ...options, avoidsFastParser: true }, crashed, {
      task,
      onResult,
      onLoss: (loss, item) => onResult(loss === "crashed" ? "crashed the parser" : loss, item),
    });
  }
}
