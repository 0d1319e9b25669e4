/** Where each MCP client keeps its servers, and what it expects of an entry. */

import { dirname, join } from "node:path";

/** What decides where a client's file is. */
export interface Surroundings {
  project: string;
  home: string;
  platform: NodeJS.Platform;
  env: Record<string, string | undefined>;
  exists(path: string): boolean;
}

export interface Client {
  title: string;
  format: "json" | "toml";
  /** The key that holds the servers. */
  section: string;
  file(surroundings: Surroundings): string;
  /** The entry states `"type": "stdio"`. */
  isTyped?: boolean;
  /** What the client replaces with the open project's folder. */
  rootVariable?: string;
  /** The client has no open project, so the entry must name one. */
  needsRoot?: boolean;
  needsForwardSlashes?: boolean;
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: the client expands it.
const WORKSPACE_FOLDER = "${workspaceFolder}";
const USUAL = { format: "json", section: "mcpServers" } as const;

export const CLIENTS = {
  "claude-code": { ...USUAL, title: "Claude Code", file: ({ project }) => join(project, ".mcp.json") },
  "claude-desktop": { ...USUAL, title: "Claude Desktop", file: claudeDesktopFile, needsRoot: true },
  cursor: {
    ...USUAL,
    title: "Cursor",
    file: ({ project }) => join(project, ".cursor", "mcp.json"),
    rootVariable: WORKSPACE_FOLDER,
  },
  vscode: {
    title: "VS Code",
    format: "json",
    section: "servers",
    file: ({ project }) => join(project, ".vscode", "mcp.json"),
    isTyped: true,
    rootVariable: WORKSPACE_FOLDER,
  },
  windsurf: { ...USUAL, title: "Windsurf", file: ({ home }) => join(home, ".codeium", "windsurf", "mcp_config.json") },
  cline: { ...USUAL, title: "Cline", file: clineFile },
  codex: {
    title: "Codex",
    format: "toml",
    section: "mcp_servers",
    file: ({ env, home }) => join(env.CODEX_HOME || join(home, ".codex"), "config.toml"),
  },
  gemini: { ...USUAL, title: "Gemini CLI", file: ({ project }) => join(project, ".gemini", "settings.json") },
  reasonix: {
    ...USUAL,
    title: "Reasonix",
    file: ({ project }) => join(project, ".mcp.json"),
    needsForwardSlashes: true,
  },
} satisfies Record<string, Client>;

export type ClientName = keyof typeof CLIENTS;

function applicationData({ platform, env, home }: Surroundings): string {
  if (platform === "win32") {
    return env.APPDATA || join(home, "AppData", "Roaming");
  }
  if (platform === "darwin") {
    return join(home, "Library", "Application Support");
  }
  return env.XDG_CONFIG_HOME || join(home, ".config");
}

/** On Windows the packaged app reads its own copy of the data folder, and ignores the usual one. */
function claudeDesktopFile(surroundings: Surroundings): string {
  const { platform, env, home, exists } = surroundings;
  const local = env.LOCALAPPDATA || join(home, "AppData", "Local");
  const packaged = join(local, "Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming", "Claude");
  const folder = platform === "win32" && exists(packaged) ? packaged : join(applicationData(surroundings), "Claude");
  return join(folder, "claude_desktop_config.json");
}

/** Older versions of the extension keep the file in VS Code's storage. */
function clineFile(surroundings: Surroundings): string {
  const name = join("settings", "cline_mcp_settings.json");
  const current = join(surroundings.home, ".cline", "data", name);
  const older = join(applicationData(surroundings), "Code", "User", "globalStorage", "saoudrizwan.claude-dev", name);
  return !surroundings.exists(current) && surroundings.exists(dirname(older)) ? older : current;
}
