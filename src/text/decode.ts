/** The one place where a user's bytes become text. */

import { isUtf8 } from "node:buffer";
import { bodyOf, detect, detectFromHead } from "./detect.ts";
import { decodeBytes, namedFormat } from "./encodings.ts";

export function normalizeLineEndings(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/**
 * The file's text with no BOM and only LF line endings, or nothing for a binary file.
 * `encoding` is a tool's argument of that name.
 */
export function decodeText(bytes: Uint8Array, encoding?: string): string | undefined {
  const format = detect(bytes, namedFormat(encoding));
  return format === "binary" ? undefined : normalizeLineEndings(decodeBytes(bodyOf(bytes, format), format.encoding));
}

/** Tells without decoding whether a whole file is valid UTF-8 with no BOM. Such a file may still hold CRs. */
export function classifyBytes(bytes: Uint8Array): "utf-8" | "binary" | "needs decoding" {
  const settled = detectFromHead(bytes);
  if (settled === "binary") {
    return settled;
  }
  return settled === undefined && isUtf8(bytes) ? "utf-8" : "needs decoding";
}
