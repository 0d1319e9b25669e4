import type { Handlers } from "#workspace/pool/job";

export function parseHandlers(): Handlers {
  return {};
}
