/** The sizes of a folder's files. A worker takes them, since that is a sixth of a preview that has nothing to parse. */

import { MAX_PARSE_SECONDS } from "#core/limits";
import type { Task } from "#core/task";
import { type Handlers, handle, type Job } from "#workspace/pool/job";
import type { Pool } from "#workspace/pool/pool";
import { stampOf } from "#workspace/stamp";

/** Fewer take less time than the message would. */
const MIN_FILES_FOR_A_WORKER = 1000;

const MEASURE_FILES: Job<string, readonly string[], Float64Array> = {
  name: "measure-files",
  secondsPerItem: MAX_PARSE_SECONDS,
};

function measure(folder: string, files: readonly string[]): Float64Array {
  return Float64Array.from(files, (file) => stampOf(`${folder}/${file}`)?.size ?? 0);
}

export function sizeHandlers(): Handlers {
  return handle(MEASURE_FILES, measure);
}

/** `files` are relative to `folder`. */
export async function sizesOf(
  pool: Pool,
  folder: string,
  files: readonly string[],
  task: Task,
): Promise<Map<string, number>> {
  const results: Float64Array[] = [];
  if (files.length >= MIN_FILES_FOR_A_WORKER) {
    await pool.run(MEASURE_FILES, folder, [files], { task, onResult: (sizes) => results.push(sizes), onLoss() {} });
  }
  const sizes = results[0] ?? measure(folder, files);
  return new Map(files.map((file, position) => [file, sizes[position] as number]));
}
