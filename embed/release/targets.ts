/** The systems that a release covers, and the names of their archives. */

import { VERSION } from "#core/version";

export interface Target {
  name: string;
  system: "linux" | "darwin" | "windows";
  bunTarget: Bun.Build.CompileTarget;
  /** The npm packages that hold this system's Bun and its oxc addon. */
  runtimePackage: string;
  addonPackage: string;
}

export const TARGETS: readonly Target[] = [
  {
    name: "linux-x64",
    system: "linux",
    bunTarget: "bun-linux-x64",
    runtimePackage: "@oven/bun-linux-x64",
    addonPackage: "@oxc-parser/binding-linux-x64-gnu",
  },
  {
    name: "linux-arm64",
    system: "linux",
    bunTarget: "bun-linux-arm64",
    runtimePackage: "@oven/bun-linux-aarch64",
    addonPackage: "@oxc-parser/binding-linux-arm64-gnu",
  },
  {
    name: "linux-x64-musl",
    system: "linux",
    bunTarget: "bun-linux-x64-musl",
    runtimePackage: "@oven/bun-linux-x64-musl",
    addonPackage: "@oxc-parser/binding-linux-x64-musl",
  },
  {
    name: "darwin-x64",
    system: "darwin",
    bunTarget: "bun-darwin-x64",
    runtimePackage: "@oven/bun-darwin-x64",
    addonPackage: "@oxc-parser/binding-darwin-x64",
  },
  {
    name: "darwin-arm64",
    system: "darwin",
    bunTarget: "bun-darwin-arm64",
    runtimePackage: "@oven/bun-darwin-aarch64",
    addonPackage: "@oxc-parser/binding-darwin-arm64",
  },
  {
    name: "windows-x64",
    system: "windows",
    bunTarget: "bun-windows-x64",
    runtimePackage: "@oven/bun-windows-x64",
    addonPackage: "@oxc-parser/binding-win32-x64-msvc",
  },
];

/** The one folder inside a target's archive. */
export function folderName(target: Target): string {
  return `scanwright-${VERSION}-${target.name}`;
}

export function archiveName(target: Target): string {
  return `${folderName(target)}.${target.system === "windows" ? "zip" : "tar.gz"}`;
}

export function executableName(target: Target): string {
  return target.system === "windows" ? "scanwright.exe" : "scanwright";
}
