import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { CLIENTS } from "#cli/setup/clients";
import { mergeEntry } from "#cli/setup/merge";

const LAUNCH = { program: ["/bin/sw"] };
const json = (text: string, launch: object = {}) => mergeEntry(text, "f", CLIENTS.gemini, { ...LAUNCH, ...launch });
const toml = (text: string, launch: object = {}) => mergeEntry(text, "f", CLIENTS.codex, { ...LAUNCH, ...launch });
const entryOf = (text: string) => (Bun.JSONC.parse(text) as any).mcpServers.scanwright;

function isSubsequence(part: string, whole: string) {
  let position = 0;
  return [...part].every((character) => {
    position = whole.indexOf(character, position) + 1;
    return position > 0;
  });
}

describe("JSON", () => {
  test("comments stay beside what they describe, and the file's own tabs and CRLF are used", () => {
    const crlf = (text: string) => text.replaceAll("\n", "\r\n");
    const other = '\t\t// mine\n\t\t"other": { "command": "x" }, // keep\n\t}\n}';
    const added =
      '\t\t"scanwright": {\n\t\t\t"command": "/bin/sw",\n\t\t\t"args": [\n\t\t\t\t"serve"\n\t\t\t]\n\t\t},\n';
    const opening = '// top\n{\n\t"mcpServers": { // all of them\n';
    expect(json(crlf(opening + other))).toBe(crlf(opening + added + other));
  });

  test.each(["", "\n", "// nothing yet", "{}", "{ /* a\nb */ }", '{"mcpServers":{}}', '{"a":1,}'])(
    "fills %p",
    (text) => {
      const merged = json(text);
      expect(entryOf(merged)).toEqual({ command: "/bin/sw", args: ["serve"] });
      expect(isSubsequence(text, merged)).toBe(true);
    },
  );

  test("any valid file only gains text, stays plain JSON, and is not changed twice", () => {
    const table = fc.dictionary(fc.stringMatching(/^[a-z ]{1,5}$/), fc.jsonValue({ maxDepth: 2 }));
    const config = fc.record({ before: table, mcpServers: table, after: fc.string() }, { requiredKeys: [] });
    const property = fc.property(config, fc.constantFrom("", " ", "    ", "\t"), (value, indent) => {
      const text = JSON.stringify(value, undefined, indent);
      const merged = json(text);
      expect(JSON.parse(merged).mcpServers.scanwright.command).toBe("/bin/sw");
      expect(isSubsequence(text, merged)).toBe(true);
      expect(json(merged)).toBe(merged);
    });
    fc.assert(property, { seed: 10, numRuns: 200 });
  });

  test("an earlier entry gets the new path, and keeps its flags and other keys", () => {
    const scanwright = { command: "npx", args: ["scanwright", "serve", "--root=/a", "--lock"], env: { A: "1" } };
    const text = JSON.stringify({ mcpServers: { scanwright } });
    expect(entryOf(json(text, { defaultRoot: "/c" }))).toEqual({
      command: "/bin/sw",
      args: ["serve", "--root=/a", "--lock"],
      env: { A: "1" },
    });
    expect(entryOf(json(text, { root: "/b" })).args).toEqual(["serve", "--root", "/b", "--lock"]);
  });

  test.each([
    ['{\n"a": 1\n"b": 2}', "not valid JSON (CommaExpected on line 3)"],
    ["[]", "top level is not an object"],
    ['{"mcpServers": []}', '"mcpServers" is not an object'],
    ['{"mcpServers": {"a": {}}, "mcpServers": {"b": {}}}', "cannot be merged"],
    ['{"mcpServers": {"scanwright": {"url": "http://localhost/mcp"}}}', "names an HTTP server"],
    ['{"mcpServers": {"scanwright": {"args": [/* why */ "x"]}}}', "would lose a comment"],
  ])("refuses %p", (text, cause) => {
    expect(() => json(text)).toThrow(cause);
  });

  test("Reasonix gets forward slashes", () => {
    const text = mergeEntry("", "f", CLIENTS.reasonix, { program: ["C:\\bin\\sw.exe"], root: "D:\\项目" });
    expect(entryOf(text)).toEqual({ command: "C:/bin/sw.exe", args: ["serve", "--root", "D:/项目"] });
  });
});

describe("TOML", () => {
  test("a table is added after the rest", () => {
    const text = '# mine\r\nmodel = "x"\r\n[mcp_servers.other]\r\ncommand = "o" # keep';
    const merged = toml(text);
    expect(merged).toBe(`${text}\r\n\r\n[mcp_servers.scanwright]\r\ncommand = "/bin/sw"\r\nargs = ["serve"]\r\n`);
    expect(toml(merged)).toBe(merged);
  });

  test("an earlier table has only its values replaced", () => {
    const table = (command: string, args: string) =>
      `[a]\ncommand = "a"\n[mcp_servers."scanwright"] # ours\ncommand = ${command} # old\nargs = ${args}\n[z]\nargs = []\n`;
    expect(toml(table("'C:\\old'", '[\n  "serve",\n  "--lock",\n]'), { root: "/a]#" })).toBe(
      table('"/bin/sw"', '["serve", "--lock", "--root", "/a]#"]'),
    );
  });

  test("a missing key is added to its own table", () => {
    const merged = toml('[mcp_servers.scanwright]\ncommand = "/bin/sw"\n[z]\nargs = []\n');
    expect(merged).toBe('[mcp_servers.scanwright]\nargs = ["serve"]\ncommand = "/bin/sw"\n[z]\nargs = []\n');
  });

  test("paths survive quoting", () => {
    const path = 'C:\\Users\\张 "三"\\new\\$&.exe';
    expect((Bun.TOML.parse(toml("", { program: [path] })) as any).mcp_servers.scanwright.command).toBe(path);
  });

  test.each([
    ["model = ", "not valid TOML"],
    ['mcp_servers = { other = { command = "o" } }\n', "cannot be merged"],
    ['[mcp_servers]\nscanwright = { command = "o" }\n', "not written as a [mcp_servers.scanwright] table"],
    ['[mcp_servers.scanwright]\nargs = [\n"x", # why\n]\n', "would lose a comment"],
  ])("refuses %p", (text, cause) => {
    expect(() => toml(text)).toThrow(cause);
  });
});
