/** Where Scanwright keeps its own files, which is never the workspace. The folders may not exist yet. */

import { homedir, tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";

const NAME = "scanwright";

/** The XDG specification has relative values ignored. */
function fromEnvironment(variable: string): string | undefined {
  const value = process.env[variable];
  return value && isAbsolute(value) ? value : undefined;
}

export function homeFolder(): string {
  return fromEnvironment(process.platform === "win32" ? "USERPROFILE" : "HOME") ?? homedir();
}

function userFolder(variable: string, usual: { windows: string; mac: string; other: string }): string {
  const stated = fromEnvironment(variable);
  if (stated) {
    return join(stated, NAME);
  }
  if (process.platform === "win32") {
    return join(fromEnvironment("LOCALAPPDATA") ?? join(homeFolder(), "AppData", "Local"), NAME, usual.windows);
  }
  return join(homeFolder(), process.platform === "darwin" ? usual.mac : usual.other, NAME);
}

/** For what can be thrown away at any time. */
export function cacheFolder(): string {
  return userFolder("XDG_CACHE_HOME", { windows: "cache", mac: "Library/Caches", other: ".cache" });
}

/** For the undo journal and pending deletions. */
export function stateFolder(): string {
  return userFolder("XDG_STATE_HOME", { windows: "state", mac: "Library/Application Support", other: ".local/state" });
}

/** Where one user's processes find each other. It ignores TMPDIR, since clients give servers differing environments. */
export function meetingFolder(): string {
  const user = process.getuid?.();
  return user === undefined ? join(tmpdir(), `${NAME}-writes`) : `/tmp/${NAME}-writes-${user}`;
}
