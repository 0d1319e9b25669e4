/** One worker process, as the pool sees it. */

import type { Subprocess } from "bun";
import type { BatchReply, BatchRequest } from "./job.ts";

export type BatchOutcome = BatchReply | "crashed" | "timed out";

/**
 * Every core already has a worker, so JavaScriptCore's compiler and collector threads take their time from parsing.
 * Its most expensive optimisations are kept for code that runs long enough to repay them.
 */
const TUNING = {
  BUN_JSC_thresholdForFTLOptimizeAfterWarmUp: "3000000",
  BUN_JSC_thresholdForFTLOptimizeSoon: "1000000",
  BUN_JSC_maximumFunctionForCallInlineCandidateBytecodeCostForDFG: "20",
  BUN_JSC_useOMGInlining: "0",
  BUN_JSC_numberOfGCMarkers: "1",
  // The collector lets the heap grow in proportion to the memory that it believes the machine has. This is no cap.
  BUN_JSC_forceRAMSize: `${64 * 1024 * 1024}`,
};

export class Child {
  private readonly process: Subprocess;
  private settle: ((outcome: BatchOutcome) => void) | undefined;
  isAlive = true;

  constructor(command: readonly string[]) {
    this.process = Bun.spawn([...command], {
      stdio: ["ignore", "ignore", process.env.SCANWRIGHT_DEBUG ? "inherit" : "ignore"],
      // A crash here is expected and handled, so Bun must not report it to its makers.
      env: { ...TUNING, ...process.env, BUN_ENABLE_CRASH_REPORTING: "0" },
      windowsHide: true,
      ipc: (reply: BatchReply) => this.settle?.(reply),
      onExit: () => {
        this.isAlive = false;
        this.settle?.("crashed");
      },
    });
  }

  run(request: BatchRequest, seconds: number): Promise<BatchOutcome> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.settle?.("timed out"), seconds * 1000);
      this.settle = (outcome) => {
        clearTimeout(timer);
        this.settle = undefined;
        if (typeof outcome === "string" || outcome.error !== undefined) {
          this.kill();
        }
        resolve(outcome);
      };
      try {
        this.process.send(request);
      } catch {
        // The process died while it was idle, and its exit has not been noticed yet.
        this.settle("crashed");
      }
    });
  }

  kill(): void {
    this.isAlive = false;
    this.process.kill("SIGKILL");
  }
}
