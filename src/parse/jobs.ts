/** The parsing work that the pool's processes do. */

import type { Gap } from "#core/coverage";
import { MAX_PARSE_SECONDS } from "#core/limits";
import type { FileFacts } from "#core/model";
import type { Job } from "#workspace/pool/job";
import type { ExtractOptions } from "./extractor.ts";

/** A file's facts; or why it has none; or `no outline`, for a text in no known language. */
export type Parsed = FileFacts | Gap | "no outline";

export interface SourceText {
  /** Only its name matters: it picks the language. */
  path: string;
  /** With no BOM and only LF line endings. */
  text: string;
}

export const PARSE_TEXT: Job<ExtractOptions, SourceText, Parsed> = {
  name: "parse-text",
  secondsPerItem: MAX_PARSE_SECONDS,
};

export interface ParsedFile {
  /** The `contentKey` of the bytes that were read, which may be newer than those that the caller saw. */
  key: string;
  /** A `Parsed`, serialised, so that the same bytes can go into the cache. */
  payload: Uint8Array;
}

/** Reads the file in the worker, which spreads decoding over the cores too. */
export const PARSE_FILE: Job<ExtractOptions, string, ParsedFile | Gap> = {
  name: "parse-file",
  secondsPerItem: MAX_PARSE_SECONDS,
};

/** Names what a file's facts depend on: its content, and as much of its name as picks the language. */
export function contentKey(path: string, content: Uint8Array | string): string {
  const name = path.slice(path.search(/[^\\/]*$/));
  return `${Bun.hash.xxHash3(content).toString(36)}-${content.length.toString(36)}${name.slice(Math.max(0, name.indexOf(".")))}`;
}
