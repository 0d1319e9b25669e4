/** The parsing work that the pool's processes do. */

import type { Gap } from "#core/coverage";
import { MAX_PARSE_SECONDS } from "#core/limits";
import type { FileFacts } from "#core/model";
import type { Job } from "#workspace/pool/job";

/** A file's facts; or why it has none; or `no outline`, for a text in no known language. */
export type Parsed = FileFacts | Gap | "no outline";

export interface SourceText {
  /** Only its name matters: it picks the language. */
  path: string;
  /** With no BOM and only LF line endings. */
  text: string;
}

export const PARSE_TEXT: Job<{ withDetail: boolean }, SourceText, Parsed> = {
  name: "parse-text",
  secondsPerItem: MAX_PARSE_SECONDS,
};
