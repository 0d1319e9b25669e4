/**
 * Keeps the garbage of long work on a large heap small.
 *
 * JavaScriptCore lets a heap double before it collects, and a compiled executable cannot change that for itself.
 */

import { edenGC, fullGC } from "bun:jsc";

/** A smaller process is left to the engine. */
const LEAST_BYTES = 300 * 1024 * 1024;
/** Collecting young objects this often takes about a twentieth of the time. */
const INTERVAL_MILLISECONDS = 80;
/** A full collection takes about a second for each gigabyte, so it waits for growth in proportion. */
const FULL_GROWTH_FACTOR = 1.25;

/** Gives a function to call inside a long loop. */
export function garbageLimiter(): () => void {
  let next = performance.now() + INTERVAL_MILLISECONDS;
  let liveBytes: number | undefined;
  return () => {
    if (performance.now() < next) {
      return;
    }
    if (process.memoryUsage.rss() > LEAST_BYTES) {
      const heapBytes = edenGC();
      liveBytes ??= heapBytes;
      if (heapBytes > liveBytes * FULL_GROWTH_FACTOR) {
        liveBytes = fullGC();
      }
    }
    next = performance.now() + INTERVAL_MILLISECONDS;
  };
}
