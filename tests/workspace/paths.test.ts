import { expect, test } from "bun:test";
import { join, posix, win32 } from "node:path";
import { findRoot, isSystemFolder } from "#workspace/find-root";
import { contains, entersGitFolder, expandPath, isForeignPath, printable } from "#workspace/paths";
import { temporaryFolder } from "../support/project.ts";

test.each([
  ["file:///c%3A/My%20App/a.py", "C:\\My App\\a.py"],
  ["file://c:/a", "C:\\a"],
  ["file://server/share/a", "\\\\server\\share\\a"],
  ["\\\\?\\c:\\a", "C:\\a"],
  ["\\\\?\\UNC\\server\\share\\a", "\\\\server\\share\\a"],
  ["d:", "D:\\"],
  ["~/a", "C:\\Users\\me\\a"],
  ["src/../a", "src\\..\\a"],
])("on Windows, %s is %s", (given, path) => {
  expect(expandPath(given, "C:\\Users\\me", win32)).toBe(path);
});

test.each(["a\\NUL", "con.txt", "a.txt:stream", ".git.\\config", ".git \\config", "\\\\.\\pipe\\x", "c:relative"])(
  "on Windows, %s is refused",
  (given) => {
    expect(() => expandPath(given, "C:\\Users\\me", win32)).toThrow("Windows");
  },
);

test("containment goes by whole names, and on Windows ignores case", () => {
  expect(contains("C:\\Work", "c:\\work\\a", win32)).toBe(true);
  expect(contains("C:\\", "C:\\a", win32)).toBe(true);
  expect(contains("\\\\server\\share\\", "\\\\server\\share\\a", win32)).toBe(true);
  expect(contains("C:\\Work", "D:\\Work\\a", win32)).toBe(false);
  expect(contains("/ws", "/ws-old/a", posix)).toBe(false);
  expect(contains("/ws", "/ws/..notes", posix)).toBe(true);
});

test("URIs and tildes elsewhere", () => {
  expect(expandPath("file:///a%20b/100%/#1?", "/h", posix)).toBe("/a b/100%/#1?");
  expect(expandPath("~backup", "/h", posix)).toBe("~backup");
  expect(printable("~/a", posix)).toBe("./~/a");
  expect(isForeignPath(expandPath("file:///C:/a", "/h", posix), posix)).toBe(true);
  expect(() => expandPath("file://host/a", "/h", posix)).toThrow("host");
  expect(() => expandPath("a\0b", "/h", posix)).toThrow("character");
});

test("every spelling of .git is known", () => {
  const ways = ["a/.GIT/config", "GIT~1/hooks", ".g\u200cit", ".github/a", "a.git"];
  expect(ways.map((way) => entersGitFolder(way, posix))).toEqual([true, true, true, false, false]);
});

test("folders in which clients start servers are no workspace", () => {
  for (const folder of ["/", "/home", "/home/me", "/usr/bin", "/etc/x", "/Applications/A.app/Contents/MacOS"]) {
    expect([folder, isSystemFolder(folder, "/home/me", posix)]).toEqual([folder, true]);
  }
  for (const folder of ["/usr/src/app", "/var/www", "/home/me/a", "/app", "/library"]) {
    expect([folder, isSystemFolder(folder, "/home/me", posix)]).toEqual([folder, false]);
  }
  const onWindows = ["C:\\", "C:\\WINDOWS\\system32", "C:\\Users\\me\\AppData\\Local\\Programs\\a", "D:\\work"];
  expect(onWindows.map((folder) => isSystemFolder(folder, "C:\\Users\\me", win32))).toEqual([true, true, true, false]);
});

test("the root is the first of its sources", () => {
  const names = ["flag", "reasonix", "mcp", "client", "claude", "state", "cwd"];
  const base = temporaryFolder(Object.fromEntries(names.map((name) => [`${name}/a`, ""])));
  const at = (name: string) => join(base, name);
  const env: Record<string, string> = {
    REASONIX_WORKSPACE: at("reasonix"),
    MCP_WORKSPACE: at("mcp"),
    CLAUDE_PROJECT_DIR: at("claude"),
    REASONIX_HOME: temporaryFolder({ "desktop-workspace": `\uFEFF${at("state")}\r\n` }),
  };
  const clues: any = {
    flag: at("flag"),
    env,
    cwd: at("cwd"),
    clientRoots: [`file://${at("client")}`],
    clientName: "Reasonix",
  };
  const holders = [
    [clues, "flag"],
    [env, "REASONIX_WORKSPACE"],
    [env, "MCP_WORKSPACE"],
    [clues, "clientRoots"],
    [env, "CLAUDE_PROJECT_DIR"],
    [clues, "clientName"],
    [{}, ""],
  ];
  for (const [index, [holder, key]] of holders.entries()) {
    expect(findRoot(clues).roots).toEqual([at(names[index]!)]);
    delete holder[key];
  }
});

test("a stated root that is missing is an error, and an install folder is no root", () => {
  const cwd = temporaryFolder({ "Reasonix.exe": "", "versions/1.2/a": "" });
  expect(() => findRoot({ flag: "missing", env: {}, cwd })).toThrow("not a folder");
  expect(findRoot({ env: {}, cwd }).roots).toEqual([]);
  expect(findRoot({ env: {}, cwd: join(cwd, "versions/1.2") }).roots).toEqual([]);
});
