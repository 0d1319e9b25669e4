/** Writes to the terminal or a pipe. Colour and progress appear only on a terminal. */

import { styleText } from "node:util";
import { errorCode } from "#core/errors";
import type { Task } from "#core/task";
import { escaped } from "#core/wording";

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point.
const CONTROL_CHARACTERS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;
const LINE_MARKS = /^\s*\d+ \|| @\d+(-\d+)?\b/gm;
const BAR_WIDTH = 30;
const QUIET_MILLISECONDS = 300;

/** Shows control characters as escapes, so that a file's text cannot drive the terminal. */
export function harmless(text: string): string {
  return text.replace(CONTROL_CHARACTERS, escaped);
}

export async function print(text: string): Promise<void> {
  const shown = process.stdout.isTTY ? harmless(text).replace(LINE_MARKS, (mark) => styleText("cyan", mark)) : text;
  clearProgress();
  await new Promise<void>((resolve, reject) => {
    // A reader that stops early, such as `head`, is no error.
    process.stdout.on("error", () => {});
    process.stdout.write(`${shown}\n`, (error) => (!error || errorCode(error) === "EPIPE" ? resolve() : reject(error)));
  });
}

export function printError(text: string): void {
  clearProgress();
  process.stderr.write(`scanwright: ${harmless(text)}\n`);
}

/** A task with no deadline, whose progress is drawn once it has taken long enough to notice. */
export function terminalTask(): Task {
  const visibleFrom = performance.now() + QUIET_MILLISECONDS;
  return {
    signal: new AbortController().signal,
    deadline: Number.POSITIVE_INFINITY,
    progress(done, total) {
      if (process.stderr.isTTY && performance.now() > visibleFrom) {
        const bar = "#".repeat(Math.round((done / total) * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
        process.stderr.write(`\r[${bar}] ${done}/${total}\u001b[K`);
      }
    },
  };
}

function clearProgress(): void {
  if (process.stderr.isTTY) {
    process.stderr.write("\r\u001b[K");
  }
}
