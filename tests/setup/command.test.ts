import { expect, test } from "bun:test";
import { chmodSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CLIENTS } from "#cli/setup/clients";
import { EXECUTABLE, runCli } from "../support/executable.ts";
import { type Files, temporaryFolder } from "../support/project.ts";

const command = realpathSync(EXECUTABLE);

/** A temporary home with a project in it. */
function user(files: Files = {}) {
  const home = temporaryFolder({ "project/main.py": "", ...files });
  const project = join(home, "project");
  const setup = (words: string[], cwd = project) => runCli(cwd, ["setup", ...words], { HOME: home });
  return { home, project, setup, read: (path: string) => readFileSync(join(home, path)) };
}

const EXPECTED = {
  "claude-code": ["project/.mcp.json", "mcpServers"],
  "claude-desktop": [".config/Claude/claude_desktop_config.json", "mcpServers", "PROJECT"],
  cursor: ["project/.cursor/mcp.json", "mcpServers", "${workspaceFolder}"],
  vscode: ["project/.vscode/mcp.json", "servers", "${workspaceFolder}"],
  windsurf: [".codeium/windsurf/mcp_config.json", "mcpServers"],
  cline: [".cline/data/settings/cline_mcp_settings.json", "mcpServers"],
  codex: [".codex/config.toml", "mcp_servers"],
  gemini: ["project/.gemini/settings.json", "mcpServers"],
  reasonix: ["project/.mcp.json", "mcpServers"],
};

test.each(Object.keys(CLIENTS))("%s: what is printed is what is written, once", (name) => {
  const { home, project, setup, read } = user();
  const [usual, section, root] = EXPECTED[name as keyof typeof EXPECTED] as [string, string, string?];
  const file = process.platform === "darwin" ? usual.replace(".config", "Library/Application Support") : usual;
  const printed = setup([name]);
  expect(printed.stderr).toContain(join(home, file));
  expect(readdirSync(home, { recursive: true })).toEqual(["project", "project/main.py"]);

  const args = root ? ["serve", "--root", root.replace("PROJECT", project)] : ["serve"];
  const scanwright = name === "vscode" ? { type: "stdio", command, args } : { command, args };
  expect((name === "codex" ? Bun.TOML : JSON).parse(printed.stdout)).toEqual({ [section]: { scanwright } });
  expect(setup([name, "--write"]).stdout).toStartWith("Wrote");
  expect(setup([name, "--write"]).stdout).toContain("Nothing changed");
  expect(read(file).toString()).toBe(printed.stdout);
});

test("a linked, private file with a byte order mark and mixed line endings stays all of those", () => {
  const rest = '  "theme": "暗",\r\n  "size": 1\n}';
  const { home, project, setup, read } = user({ "dotfiles/mcp.json": `\ufeff{\r\n${rest}` });
  chmodSync(join(home, "dotfiles/mcp.json"), 0o600);
  symlinkSync("../dotfiles/mcp.json", join(project, ".mcp.json"));
  expect(setup(["claude-code", "--write"]).code).toBe(0);
  expect(lstatSync(join(project, ".mcp.json")).isSymbolicLink()).toBe(true);
  expect(statSync(join(home, "dotfiles/mcp.json")).mode & 0o777).toBe(0o600);
  expect(read("dotfiles/mcp.json").toString()).toStartWith('\ufeff{\r\n  "mcpServers"');
  expect(read("dotfiles/mcp.json").toString()).toEndWith(rest);
});

test.each([
  [Buffer.from('{"mcpServers": {'), "not valid JSON"],
  [Buffer.from("\ufeff{}", "utf16le"), "not UTF-8"],
])("a file that cannot be parsed is left alone (%#)", (bytes, cause) => {
  const { setup, read } = user({ "other.json": bytes });
  const done = setup(["cursor", "--write", "--file", "~/other.json"]);
  expect(done).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(read("other.json")).toEqual(bytes);
});

test("Claude Desktop is not given the home folder unasked", () => {
  const { home, project, setup } = user();
  expect(setup(["claude-desktop"], home)).toMatchObject({ code: 2, stderr: expect.stringContaining("--root") });
  expect(setup(["claude-desktop", "--root", "project"], home).stdout).toContain(JSON.stringify(project));
  expect(setup(["claude-desktop", "--root", "missing"], home).stderr).toContain("no folder");
});

test("an unknown client lists the known ones", () => {
  expect(user().setup(["emacs"])).toMatchObject({ code: 2, stderr: expect.stringContaining("claude-code") });
});
