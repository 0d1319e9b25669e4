/** Changes whenever the extractor or the resolver does, so nobody has to remember to raise it. */

import { sourceHash } from "./source-hash.ts";

export const CACHE_VERSION: string = sourceHash();
