/** What a process of the pool can do. */

import { CACHE_VERSION } from "#embed/cache-version";
import { Extractor } from "#parse/extractor";
import { parseHandlers } from "#parse/handlers";
import { sizeHandlers } from "#preview/sizes";
import { wordHandlers } from "#project/words/handlers";
import { searchHandlers } from "#search/handlers";
import { syntaxHandlers } from "#search/syntax/handlers";
import { OTHER_BUILD_EXIT_CODE } from "#workspace/pool/job";
import { serveJobs } from "#workspace/pool/serve-jobs";

// An upgrade can replace the executable under a running server, which would misread this build's facts and cache them.
if (process.argv.at(-1) !== CACHE_VERSION) {
  process.exit(OTHER_BUILD_EXIT_CODE);
}

const extractor = new Extractor();
serveJobs({
  ...parseHandlers(extractor),
  ...wordHandlers(),
  ...searchHandlers(),
  ...syntaxHandlers(extractor),
  ...sizeHandlers(),
});
