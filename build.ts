/** Builds `dist/scanwright` for this machine. */

import { join } from "node:path";
import { compile, installedAddon, PROJECT_FOLDER } from "./embed/compile.ts";
import { fetchGrammars } from "./grammars/fetch.ts";

await fetchGrammars();
await compile({ outfile: join(PROJECT_FOLDER, "dist/scanwright"), addonPath: installedAddon() });
