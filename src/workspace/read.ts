/** Reads whole files without ever opening a pipe, a socket or a device. */

import { readFileSync, statSync } from "node:fs";
import { errorCode } from "#core/errors";

export type ReadGap = "too large" | "unreadable";

/** The bytes of a regular file, or why they cannot be had. */
export function readBytes(path: string, maxBytes: number): Buffer | ReadGap {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) {
      return "unreadable";
    }
    return stats.size > maxBytes ? "too large" : readFileSync(path);
  } catch (error) {
    if (errorCode(error) === undefined) {
      throw error;
    }
    return "unreadable";
  }
}
