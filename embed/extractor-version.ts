/** Changes whenever the extractor does, so nobody has to remember to raise it. */

import { extractorHash } from "./source-hash.ts" with { type: "macro" };

export const EXTRACTOR_VERSION: string = extractorHash();
