/** Reads the file that an edit is for, and refuses what cannot be edited. */

import { Failure } from "#core/errors";
import { formatSize } from "#core/wording";
import { detect } from "#text/detect";
import type { TextFormat } from "#text/encodings";
import { type TextFile, textFile } from "#text/splice";
import { versionOf } from "#text/version";
import { readBytes } from "#workspace/read";
import { entryAt } from "#workspace/real-path";
import type { Target } from "#workspace/workspace";
import { MAX_KEPT_BYTES } from "#workspace/write/snapshot";

/** An edit holds the file in memory, and must fit the journal. */
export const MAX_EDIT_BYTES = MAX_KEPT_BYTES;

/** Nothing for a file that does not exist. */
export function loadBytes({ path, display }: Target): Buffer | undefined {
  const stats = entryAt(path);
  if (!stats) {
    return undefined;
  }
  if (!stats.isFile()) {
    const kind = stats.isDirectory() ? "a folder" : "a pipe, a socket or a device";
    throw new Failure("wrong-kind", `${display} is ${kind}.`, "Name a regular file.");
  }
  const bytes = readBytes(path, MAX_EDIT_BYTES);
  if (bytes === "too large") {
    const cause = `${display} is too large to edit: ${formatSize(stats.size)}, over ${formatSize(MAX_EDIT_BYTES)}.`;
    throw new Failure("limit", cause, "Change it with a streaming program.");
  }
  if (bytes === "unreadable") {
    throw new Failure("disk", `${display} cannot be read.`, "Check its permissions.");
  }
  return bytes;
}

/** Nothing for a binary file. */
export function asText(bytes: Uint8Array, named: TextFormat | undefined): TextFile | undefined {
  const format = detect(bytes, named);
  return format === "binary" ? undefined : textFile(bytes, format);
}

export function requireVersion(bytes: Uint8Array | undefined, expected: string | undefined, display: string): void {
  const wanted = expected
    ?.trim()
    .toLowerCase()
    .replace(/^version=/, "");
  if (wanted && (!bytes || versionOf(bytes) !== wanted)) {
    // The current version is left out, so that the retry cannot skip the reading.
    const cause = `${display} ${bytes ? "has changed" : "no longer exists"}: it is not at version ${wanted}.`;
    throw new Failure("conflict", cause, "Read it again, and make the edit for what it holds now.");
  }
}
