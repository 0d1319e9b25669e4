/** The child's side of the pool. */

import { errorMessage } from "#core/errors";
import type { BatchReply, BatchRequest, Handlers } from "./job.ts";

/** A batch ends after this long, so that other calls and cancellation never wait for a whole one. */
const BATCH_MILLISECONDS = 250;

export function serveJobs(handlers: Handlers): void {
  process.on("disconnect", () => process.exit(0));
  process.on("message", async (request: BatchRequest) => {
    process.send?.(await runBatch(handlers, request));
  });
}

async function runBatch(handlers: Handlers, request: BatchRequest): Promise<BatchReply> {
  const handler = handlers[request.job];
  const results: unknown[] = [];
  const end = performance.now() + BATCH_MILLISECONDS;
  try {
    if (!handler) {
      throw new Error(`No handler for the job ${request.job}.`);
    }
    for (const item of request.items) {
      const result = handler(request.shared as never, item as never);
      results.push(result instanceof Promise ? await result : result);
      if (performance.now() > end) {
        break;
      }
    }
    return { results };
  } catch (error) {
    return { results, error: error instanceof Error ? (error.stack ?? error.message) : errorMessage(error) };
  }
}
