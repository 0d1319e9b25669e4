/** How this program starts another copy of itself. */

import { join } from "node:path";

export function selfCommand(): string[] {
  return Bun.isStandaloneExecutable ? [process.execPath] : [process.execPath, join(import.meta.dir, "../src/main.ts")];
}
