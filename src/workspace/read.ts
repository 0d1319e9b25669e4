/** Reads whole files without ever opening a pipe, a socket or a device. */

import { constants, openSync, readFileSync, statSync } from "node:fs";
import { rethrowUnlessSystem } from "#core/errors";
import { decodeText } from "#text/decode";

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
    rethrowUnlessSystem(error);
    return "unreadable";
  }
}

/** A file's text, or nothing when it is binary, too large or unreadable and the caller need not know which. */
export function readText(path: string, maxBytes: number): string | undefined {
  const bytes = readBytes(path, maxBytes);
  return typeof bytes === "string" ? undefined : decodeText(bytes);
}

/** Without O_NONBLOCK, a file that has just been replaced by a pipe would hang the process. */
export function openToRead(path: string): number {
  return openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
}
