/** Compiles the executable. The local build and every release target share these options, so tests cover what ships. */

import { basename, join } from "node:path";
import type { BunPlugin } from "bun";
import { oxcPlugin } from "./oxc-plugin.ts";
import { sourceHash } from "./source-hash.ts";

export const PROJECT_FOLDER = join(import.meta.dir, "..");
const TESTED_SYSTEM = "linux-x64-gnu";

/**
 * Parts of Bun that are left out, each with the text that would use it. A call would throw ERR_FEATURE_REMOVED, so a
 * test looks for that text in the source. Locale data stays, because Bun exits when the system's locale was removed.
 */
export const REMOVED_FEATURES: Record<string, RegExp> = {
  archive: /Bun\.Archive/,
  brotli: /brotli/i,
  bundler: /Bun\.(build|Transpiler)/,
  color: /Bun\.color/,
  cron: /Bun\.cron/,
  csrf: /Bun\.CSRF/,
  ffi: /(bun|node):ffi/,
  "fs-router": /FileSystemRouter/,
  "html-rewriter": /HTMLRewriter/,
  http2: /http2/,
  http3: /http3/,
  inspector: /node:inspector/,
  "intl-segmenter": /Intl\.Segmenter/,
  markdown: /Bun\.markdown/,
  password: /Bun\.password/,
  profiler: /SamplingProfiler|\bprofile\(|HeapSnapshot/,
  redis: /Bun\.redis/i,
  s3: /Bun\.s3/i,
  secrets: /Bun\.secrets/,
  shell: /Bun\.\$/,
  sql: /Bun\.sql/i,
  temporal: /Temporal\./,
  terminal: /Bun\.Terminal/,
  test: /["']bun:test["']/,
  udp: /udpSocket|node:dgram/,
  websocket: /WebSocket/,
  webview: /Bun\.WebView/,
  xml: /Bun\.XML/,
};

export interface Compilation {
  outfile: string;
  /** oxc's `.node` file for the system that will run the executable. */
  addonPath: string;
  /** Another system's Bun. Without it, the executable is for this machine. */
  runtime?: { target: Bun.Build.CompileTarget; executablePath: string };
}

/** npm installs only the addon that fits this machine. */
export function installedAddon(): string {
  const scope = Bun.resolveSync("oxc-parser", import.meta.dir).replace(/oxc-parser[\\/]src-js.*/, "@oxc-parser");
  const [addon] = new Bun.Glob("binding-*/*.node").scanSync({ cwd: scope, absolute: true });
  if (!addon) {
    throw new Error("oxc-parser has no addon for this system. Run npm ci without --omit=optional.");
  }
  return addon;
}

/**
 * Bun makes machine code only for the system that it runs on. It calls that compiler experimental, so it is used only
 * for the system on which the tests run. An addon's name says which system it is for.
 */
function isAheadOfTime(addonPath: string): boolean {
  return [addonPath, installedAddon()].every((path) => basename(path).includes(TESTED_SYSTEM));
}

const fixedCacheVersion: BunPlugin = {
  name: "fixed-cache-version",
  setup(build) {
    build.onLoad({ filter: /embed[\\/]cache-version\.ts$/ }, () => ({
      contents: `export const CACHE_VERSION: string = "${sourceHash()}";`,
      loader: "ts",
    }));
  },
};

/** Gives the paths of the source files that went in. */
export async function compile({ outfile, addonPath, runtime }: Compilation): Promise<string[]> {
  const aot = isAheadOfTime(addonPath);
  const executable = {
    ...runtime,
    outfile,
    aot,
    // Otherwise the executable would run the preload scripts of whatever folder it starts in.
    autoloadBunfig: false,
    autoloadDotenv: false,
    trim: { remove: Object.keys(REMOVED_FEATURES) },
  };
  const { metafile } = await Bun.build({
    entrypoints: [join(PROJECT_FOLDER, "src/main.ts")],
    plugins: [oxcPlugin(addonPath), fixedCacheVersion],
    format: "esm",
    splitting: true,
    bytecode: !aot,
    minify: { syntax: true, whitespace: true },
    metafile: true,
    compile: executable,
  });
  return Object.keys(metafile?.inputs ?? {});
}
