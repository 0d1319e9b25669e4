/** Reads whole files without ever opening a pipe, a socket or a device. */

import { readFileSync, statSync } from "node:fs";
import { errorCode } from "#core/errors";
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
    if (errorCode(error) === undefined) {
      throw error;
    }
    return "unreadable";
  }
}

/** A file's text, or nothing when it is binary, too large or unreadable and the caller need not know which. */
export function readText(path: string, maxBytes: number): string | undefined {
  const bytes = readBytes(path, maxBytes);
  return typeof bytes === "string" ? undefined : decodeText(bytes);
}
