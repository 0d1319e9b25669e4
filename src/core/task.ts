/** What long work needs to know about the call that it serves. */

import { Failure } from "./errors.ts";

export interface Task {
  /** Aborted when the caller no longer wants the answer. */
  signal: AbortSignal;
  /** The `performance.now()` at which work stops and the answer says that it is partial. */
  deadline: number;
  progress(done: number, total: number): void;
}

/** A task that nobody watches, cancels or times. */
export function unboundedTask(): Task {
  return { signal: new AbortController().signal, deadline: Number.POSITIVE_INFINITY, progress: () => {} };
}

export function cancellation(): Failure {
  return new Failure("cancelled", "The call was cancelled.", "Call again to get the answer.");
}

const SLICE_MILLISECONDS = 30;

/** Gives a function to await inside a long loop, so that other calls and cancellation get their turn. */
export function pacer(task: Task): () => Promise<void> | undefined {
  let sliceEnd = performance.now() + SLICE_MILLISECONDS;
  const pause = async (): Promise<void> => {
    await new Promise((resume) => setImmediate(resume));
    if (task.signal.aborted) {
      throw cancellation();
    }
    sliceEnd = performance.now() + SLICE_MILLISECONDS;
  };
  return () => (performance.now() < sliceEnd ? undefined : pause());
}
