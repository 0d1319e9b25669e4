/** Compiles the executable. The local build and every release target share these options, so tests cover what ships. */

import { join } from "node:path";
import { oxcPlugin } from "./oxc-plugin.ts";

export const PROJECT_FOLDER = join(import.meta.dir, "..");

/**
 * Parts of Bun that Scanwright never calls; a call would throw ERR_FEATURE_REMOVED. Locale data stays, because Bun
 * exits when the system's locale is among those removed.
 */
const UNUSED_FEATURES = [
  "archive",
  "brotli",
  "bundler",
  "cron",
  "csrf",
  "fs-router",
  "html-rewriter",
  "http2",
  "http3",
  "inspector",
  "password",
  "profiler",
  "redis",
  "s3",
  "secrets",
  "shell",
  "sql",
  "temporal",
  "terminal",
  "test",
  "udp",
  "websocket",
  "webview",
];

export interface Compilation {
  outfile: string;
  /** oxc's `.node` file for the system that will run the executable. */
  addonPath: string;
  /** Another system's Bun. Without it, the executable is for this machine. */
  runtime?: { target: Bun.Build.CompileTarget; executablePath: string };
}

/** Gives the paths of the source files that went in. */
export async function compile({ outfile, addonPath, runtime }: Compilation): Promise<string[]> {
  const executable = {
    ...runtime,
    outfile,
    // Otherwise the executable would run the preload scripts of whatever folder it starts in.
    autoloadBunfig: false,
    autoloadDotenv: false,
    trim: { remove: UNUSED_FEATURES },
  };
  const { metafile } = await Bun.build({
    entrypoints: [join(PROJECT_FOLDER, "src/main.ts")],
    plugins: [oxcPlugin(addonPath)],
    format: "esm",
    splitting: true,
    bytecode: true,
    minify: { syntax: true, whitespace: true },
    metafile: true,
    compile: executable,
  });
  return Object.keys(metafile?.inputs ?? {});
}
