import { expect, test } from "bun:test";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect, EXECUTABLE } from "../support/executable.ts";
import { temporaryFolder } from "../support/project.ts";

const SOURCE = "def greet():\n    return 1\n";

const UPGRADES = {
  removes: () => {},
  // The real worker, told that a build other than its own started it.
  replaces: (path: string) =>
    writeFileSync(path, `#!/bin/sh\nexec '${EXECUTABLE}' worker other-build\n`, { mode: 0o755 }),
};

test.each(Object.entries(UPGRADES))(
  "a server asks for a restart after an upgrade %s its executable",
  async (_, install) => {
    const installed = join(temporaryFolder(), "scanwright");
    copyFileSync(EXECUTABLE, installed);
    const root = temporaryFolder({ "hello.py": SOURCE });
    await using server = await connect(root, ["--no-cache"], undefined, installed);
    rmSync(installed);
    install(installed);

    const calls = {
      scan_file: { file_path: "hello.py" },
      preview_directory: { directory: "." },
      grep: { pattern: "greet" },
      edit_file: { path: "hello.py", old_string: "1", new_string: "2" },
    };
    for (const [tool, input] of Object.entries(calls)) {
      expect(await server.call(tool, input)).toEqual({
        isError: true,
        text: expect.stringContaining("restart the MCP server"),
      });
    }
    expect(readFileSync(join(root, "hello.py"), "utf8")).toBe(SOURCE);
    expect((await server.call("read_file", { path: "hello.py" })).text).toContain("def greet");
  },
);
