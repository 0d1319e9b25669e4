/** The search work that runs in the pool's processes. */

import type { Handlers } from "#workspace/pool/job";

export function searchHandlers(): Handlers {
  return {};
}
