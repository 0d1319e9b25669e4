import { describe, expect, test } from "bun:test";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REMOVED_FEATURES } from "#embed/compile";
import { manifests, PLACEHOLDER_URL, plainUrl } from "#embed/release/manifests";
import { bundledNotices, renderNotices, runtimeNotice } from "#embed/release/notices";
import { archiveName, folderName, TARGETS } from "#embed/release/targets";
import lock from "../../package-lock.json";
import { EXECUTABLE } from "../support/executable.ts";
import { temporaryFolder } from "../support/project.ts";

const PROJECT = join(import.meta.dir, "../..");
const ARCHIVES = TARGETS.map((target, position) => ({ target, sha256: String(position).repeat(64) }));
const FILES = manifests({ url: "https://example.test/v", homepage: "https://example.test", archives: ARCHIVES });

test("the lockfile pins every target's runtime and addon, for that target's system", () => {
  for (const { name, system, runtimePackage, addonPackage } of TARGETS) {
    for (const used of [runtimePackage, addonPackage]) {
      const { os, cpu, libc, integrity } = (lock.packages as any)[`node_modules/${used}`];
      expect(integrity).toStartWith("sha512-");
      expect(os).toEqual([system === "windows" ? "win32" : system]);
      expect(`${system}-${cpu}${libc?.includes("musl") ? "-musl" : ""}`).toBe(name);
    }
  }
});

test("the source uses no part of Bun that the executable leaves out", () => {
  const paths = [...new Bun.Glob("src/**/*.ts").scanSync(PROJECT)];
  const uses = paths.flatMap((path) => {
    const source = readFileSync(join(PROJECT, path), "utf8");
    return Object.entries(REMOVED_FEATURES).flatMap(([name, use]) => (use.test(source) ? [`${path}: ${name}`] : []));
  });
  expect(paths).toContain("src/main.ts");
  expect(uses).toEqual([]);
});

test("the workflow tries every target", () => {
  const workflow = Bun.YAML.parse(readFileSync(join(PROJECT, ".github/workflows/release.yml"), "utf8")) as any;
  const tried = workflow.jobs.smoke.strategy.matrix.include.map(({ target }: any) => target);
  expect(tried).toEqual(TARGETS.map(({ name }) => name));
});

test("the formula and the Scoop manifest pair each archive with its own hash", () => {
  const pairs = [...FILES.get("scanwright.rb")!.matchAll(/on_(\w+) do\n +url ".*?\d-(.*)\.tar\.gz"\n +sha256 "(.)/g)];
  expect(pairs.map((match) => match.slice(1).join(" "))).toEqual([
    "arm darwin-arm64 4",
    "intel darwin-x64 3",
    "arm linux-arm64 1",
    "intel linux-x64 0",
  ]);
  const { target, sha256 } = ARCHIVES[5]!;
  expect(JSON.parse(FILES.get("scanwright.json")!)).toMatchObject({
    bin: "scanwright.exe",
    architecture: {
      "64bit": { url: `https://example.test/v/${archiveName(target)}`, hash: sha256, extract_dir: folderName(target) },
    },
  });
});

test("an address that a shell or Ruby would read as code is refused", () => {
  expect(plainUrl("http://127.0.0.1:8000/a%20b/")).toBe("http://127.0.0.1:8000/a%20b");
  for (const url of ["https://x/it's", 'https://x/"', "https://x/#{a}", "https://x/$&", "ftp://x", "x"]) {
    expect(() => plainUrl(url)).toThrow("not a plain");
  }
});

test("notices name each bundled package once, with its licence text", async () => {
  const sources = ["zod/index.js", "zod/v4/index.js", "@modelcontextprotocol/sdk/dist/esm/types.js"];
  const notices = await bundledNotices(["src/main.ts", ...sources.map((path) => join(PROJECT, "node_modules", path))]);
  expect(notices.map(({ name }) => name.replace(/@[\d.]+$/, ""))).toEqual(["@modelcontextprotocol/sdk", "zod"]);
  const text = renderNotices([await runtimeNotice(), ...notices]);
  expect(text).toContain("Colin McDonnell");
  expect(text).toContain("JavaScriptCore");
});

test("notices include a package that another has inlined", async () => {
  const notices = await bundledNotices([join(PROJECT, "node_modules/markdown-it/dist/markdown-it.cjs.js")]);
  expect(notices.map(({ name }) => name.split("@")[0])).toEqual(["entities", "markdown-it"]);
});

test("the executable passes the smoke test that each release target gets", () => {
  const done = Bun.spawnSync(["sh", join(PROJECT, "embed/release/smoke.sh"), EXECUTABLE], { env: process.env });
  expect(done.stderr.toString()).toBe("");
  expect(done.exitCode).toBe(0);
});

describe("install.sh", () => {
  /** A release of small scripts that print their target's name. */
  function smallRelease(script = "echo") {
    const folder = temporaryFolder();
    const archives = TARGETS.map((target) => {
      const source = temporaryFolder({ [`${folderName(target)}/scanwright`]: `#!/bin/sh\n${script} ${target.name}\n` });
      chmodSync(join(source, folderName(target), "scanwright"), 0o755);
      const path = join(folder, archiveName(target));
      Bun.spawnSync(["tar", "-czf", path, folderName(target)], { cwd: source });
      return { target, sha256: Bun.SHA256.hash(readFileSync(path), "hex") };
    });
    return { folder, archives };
  }

  async function install(release: ReturnType<typeof smallRelease>, system: string, address?: string) {
    const fetch = (request: Request) => new Response(Bun.file(join(release.folder, new URL(request.url).pathname)));
    using server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch });
    const url = address ?? server.url.origin;
    const [kernel, processor, libc] = system.split(" ");
    const home = temporaryFolder({
      "install.sh": manifests({ url, homepage: url, archives: release.archives }).get("install.sh")!,
      "my bin/scanwright": "older",
      "fakes/uname": `#!/bin/sh\nif [ "$1" = -s ]; then echo ${kernel}; else echo ${processor}; fi\n`,
      "fakes/ldd": `#!/bin/sh\necho ${libc} >&2\nexit 1\n`,
    });
    for (const fake of ["uname", "ldd"]) {
      chmodSync(join(home, "fakes", fake), 0o755);
    }
    const env = { HOME: home, PATH: `${home}/fakes:${process.env.PATH}`, SCANWRIGHT_INSTALL_DIR: `${home}/my bin` };
    const child = Bun.spawn(["sh", "install.sh"], { cwd: home, env, stderr: "pipe" });
    const [code, stderr] = await Promise.all([child.exited, child.stderr.text()]);
    expect(readdirSync(join(home, "my bin"))).toEqual(["scanwright"]);
    return { code, stderr, installed: readFileSync(join(home, "my bin/scanwright"), "utf8") };
  }

  test.each([
    ["Linux x86_64 glibc", "linux-x64"],
    ["Linux x86_64 musl", "linux-x64-musl"],
    ["Linux aarch64 glibc", "linux-arm64"],
    ["Darwin arm64", "darwin-arm64"],
  ])("on %s it installs %s", async (system, target) => {
    const installed = `#!/bin/sh\necho ${target}\n`;
    expect(await install(smallRelease(), system)).toEqual({ code: 0, stderr: "", installed });
  });

  const refusal = (cause: string) => ({ code: 1, stderr: expect.stringContaining(cause), installed: "older" });

  test("a changed archive is not installed", async () => {
    const changed = { ...smallRelease(), folder: smallRelease("echo changed").folder };
    expect(await install(changed, "Linux x86_64")).toEqual(refusal("checksum"));
  });

  test("an executable that does not start leaves the older one in place", async () => {
    expect(await install(smallRelease("false"), "Linux x86_64")).toEqual(refusal("does not start"));
  });

  test("a system without a build, and the placeholder address, are named", async () => {
    expect(await install(smallRelease(), "Linux aarch64 musl")).toEqual(refusal("no build for linux-arm64-musl"));
    expect(await install(smallRelease(), "Linux riscv64")).toEqual(refusal("riscv64"));
    expect(await install(smallRelease(), "Linux x86_64", PLACEHOLDER_URL)).toEqual(refusal("no download address"));
  });
});
