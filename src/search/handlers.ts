/** The search work that runs in the pool's processes. */

import { type Handlers, handle } from "#workspace/pool/job";
import { SEARCH_LINES } from "./jobs.ts";
import { FileSearcher } from "./lines/file-searcher.ts";

export function searchHandlers(): Handlers {
  const searcher = new FileSearcher();
  return handle(SEARCH_LINES, (request, file) => searcher.search(request, file));
}
