/** One worker process, as the pool sees it. */

import type { Subprocess } from "bun";
import { errorCode, Failure } from "#core/errors";
import { type BatchReply, type BatchRequest, OTHER_BUILD_EXIT_CODE } from "./job.ts";

export type BatchOutcome = BatchReply | "crashed" | "timed out";

/**
 * Every core already has a worker, so JavaScriptCore's compiler and collector threads take their time from parsing.
 * A JIT's most expensive optimisations are kept for code that runs long enough to repay them.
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
  private settle: ((outcome: BatchOutcome | Failure) => void) | undefined;
  isAlive = true;

  constructor(command: readonly string[]) {
    try {
      this.process = Bun.spawn([...command], {
        stdio: ["ignore", "ignore", process.env.SCANWRIGHT_DEBUG ? "inherit" : "ignore"],
        // A crash here is expected and handled, so Bun must not report it to its makers.
        env: { ...TUNING, ...process.env, BUN_ENABLE_CRASH_REPORTING: "0" },
        windowsHide: true,
        ipc: (reply: BatchReply) => this.settle?.(reply),
      });
    } catch (error) {
      throw errorCode(error) === "ENOENT" ? executableChanged() : error;
    }
    void this.process.exited.then((exitCode) => {
      this.isAlive = false;
      this.settle?.(exitCode === OTHER_BUILD_EXIT_CODE ? executableChanged() : "crashed");
    });
  }

  /** Gives a `Failure` when no item is to blame, and no other process would do better. */
  run(request: BatchRequest, seconds: number): Promise<BatchOutcome | Failure> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.settle?.("timed out"), seconds * 1000);
      this.settle = (outcome) => {
        clearTimeout(timer);
        this.settle = undefined;
        if (typeof outcome === "string" || "error" in outcome) {
          this.kill();
        }
        resolve(outcome);
      };
      try {
        this.process.send(request);
      } catch {
        // The process died while it was idle. Its exit is about to be noticed, and says why.
        this.kill();
      }
    });
  }

  kill(): void {
    this.isAlive = false;
    this.process.kill("SIGKILL");
  }
}

function executableChanged(): Failure {
  return new Failure(
    "conflict",
    "Scanwright's executable was upgraded, moved or removed while it was running.",
    "Ask the user to restart the MCP server, or run the command again.",
  );
}
