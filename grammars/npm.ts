/** Downloads one npm package without installing it, so that none of its scripts run. */

import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** npm does the download, because it knows the user's registry, proxy and cache. */
export async function downloadPackage(spec: string, integrity: string): Promise<Bun.Archive> {
  const folder = await mkdtemp(join(tmpdir(), "scanwright-package-"));
  try {
    // An outer `npm pack --dry-run` or `--pack-destination` reaches this one through the environment.
    await Bun.$`npm pack ${spec} --loglevel=error --ignore-scripts --dry-run=false --pack-destination ${folder}`
      .cwd(folder)
      .quiet();
    const [tarball = ""] = await readdir(folder);
    const bytes = await Bun.file(join(folder, tarball)).bytes();
    const actual = `sha512-${Bun.SHA512.hash(bytes, "base64")}`;
    if (actual !== integrity) {
      throw new Error(`${spec} has the hash ${actual}, but ${integrity} is pinned.`);
    }
    return new Bun.Archive(bytes);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
