/**
 * npm's `prepare` step: builds the executable that `npm pack` and an install from git hand on. It runs on Node,
 * because Bun is missing in a fresh clone and in `npm install --global git+...`, where npm installs no build tools.
 */

import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// Installing runs this step again, by then with Bun.
const INSTALL =
  "npm ci --global=false --location=project --prefix=. --include=dev --dry-run=false --json=false --no-audit --no-fund";

// Scripts read the tarball's name from the standard output of `npm pack`.
execSync(existsSync("node_modules/bun") ? "bun build.ts" : INSTALL, { stdio: ["ignore", process.stderr, "inherit"] });
