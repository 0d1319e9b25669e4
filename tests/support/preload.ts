/** Gives every test a temporary home, so that none reads or changes the real one. */

import { afterAll, afterEach } from "bun:test";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const home = realpathSync(mkdtempSync(join(tmpdir(), "scanwright-home-")));
Object.assign(process.env, {
  HOME: home,
  XDG_CACHE_HOME: join(home, "cache"),
  XDG_CONFIG_HOME: join(home, "config"),
  XDG_STATE_HOME: join(home, "state"),
});
for (const name of ["REASONIX_WORKSPACE", "MCP_WORKSPACE", "CLAUDE_PROJECT_DIR"]) {
  delete process.env[name];
}

const { removeTemporaryFolders, services } = await import("./project.ts");

afterEach(removeTemporaryFolders);
afterAll(() => {
  services.close();
  rmSync(home, { recursive: true, force: true });
});
