/** Builds `dist/scanwright` for this machine. */

import { join } from "node:path";
import { compile, PROJECT_FOLDER } from "./embed/compile.ts";
import { fetchGrammars } from "./grammars/fetch.ts";

/** npm installs only the addon that fits this machine. */
function installedAddon(): string {
  const scope = Bun.resolveSync("oxc-parser", import.meta.dir).replace(/oxc-parser[\\/]src-js.*/, "@oxc-parser");
  const [addon] = new Bun.Glob("binding-*/*.node").scanSync({ cwd: scope, absolute: true });
  if (!addon) {
    throw new Error("oxc-parser has no addon for this system. Run npm ci without --omit=optional.");
  }
  return addon;
}

await fetchGrammars();
await compile({ outfile: join(PROJECT_FOLDER, "dist/scanwright"), addonPath: installedAddon() });
