/**
 * npm's `prepare` step: builds the executable that `npm pack` and an install from git hand on. It runs on Node,
 * because Bun is missing in a fresh clone and in `npm install --global git+...`, where npm installs no build tools.
 */

import { execSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

// Installing runs this step again, by then with Bun. The flags undo what an outer npm passes down.
const INSTALL =
  "npm ci --global=false --location=project --prefix=. --include=dev --dry-run=false --json=false --no-audit --no-fund";

/**
 * While npm prepares a global install from git, it links the package's place to its temporary clone. It would then
 * unpack the package through that link, over the very files that it is packing.
 */
function undoLinkToClone() {
  const isPreparingClone = process.env._PACOTE_NO_PREPARE_ !== undefined;
  if (!isPreparingClone || process.env.npm_config_global !== "true") {
    return;
  }
  const place = join(execSync("npm root --global", { encoding: "utf8" }).trim(), "scanwright");
  if (existsSync(place) && lstatSync(place).isSymbolicLink() && realpathSync(place) === realpathSync(".")) {
    unlinkSync(place);
    mkdirSync(place);
  }
}

// Scripts read the tarball's name from the standard output of `npm pack`.
execSync(existsSync("node_modules/bun") ? "bun build.ts" : INSTALL, { stdio: ["ignore", process.stderr, "inherit"] });
undoLinkToClone();
