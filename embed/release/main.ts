/** `npm run release`: writes the archives, their installers and the npm packages to `dist/release/`. */

import { existsSync } from "node:fs";
import { chmod, mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { fetchGrammars } from "../../grammars/fetch.ts";
import { PROJECT_FOLDER } from "../compile.ts";
import { buildArchive } from "./archive.ts";
import { type Archive, manifests, PLACEHOLDER_HOMEPAGE, PLACEHOLDER_URL, plainUrl } from "./manifests.ts";
import { grammarNotices, type Notice, runtimeNotice } from "./notices.ts";
import { packLauncher } from "./npm.ts";
import { archiveName, TARGETS, type Target } from "./targets.ts";

const OUTPUT_FOLDER = join(PROJECT_FOLDER, "dist/release");
const SCRIPT_MODE = 0o755;

async function inScratchFolder(work: (scratch: string) => Promise<void>): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), "scanwright-release-"));
  try {
    await work(scratch);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function build(target: Target, notices: readonly Notice[]): Promise<Archive> {
  const path = join(OUTPUT_FOLDER, archiveName(target));
  if (existsSync(path)) {
    console.error(`Keeping ${archiveName(target)}`);
  } else {
    console.error(`Building ${archiveName(target)}`);
    await inScratchFolder((scratch) => buildArchive(target, { scratch, output: OUTPUT_FOLDER }, notices));
  }
  return { target, sha256: Bun.SHA256.hash(await Bun.file(path).bytes(), "hex") };
}

const flags = new Command("npm run release --")
  .option("--url <address>", "the folder that the archives will be downloaded from", plainUrl, PLACEHOLDER_URL)
  .option("--homepage <address>", "the project's page, for Homebrew and Scoop", plainUrl, PLACEHOLDER_HOMEPAGE)
  .addOption(new Option("--target <names...>", "build only these").choices(TARGETS.map(({ name }) => name)))
  .option("--keep", "use the archives that dist/release already holds, such as one from another machine")
  .parse()
  .opts<{ url: string; homepage: string; target?: string[]; keep?: boolean }>();

await fetchGrammars();
console.error("Collecting licences");
const notices = [await runtimeNotice(), ...(await grammarNotices())];
if (!flags.keep) {
  await rm(OUTPUT_FOLDER, { recursive: true, force: true });
}
await mkdir(OUTPUT_FOLDER, { recursive: true });

const targets = TARGETS.filter(({ name }) => flags.target?.includes(name) ?? true);
const archives: Archive[] = [];
for (const target of targets) {
  archives.push(await build(target, notices));
}
await inScratchFolder((scratch) => packLauncher(targets, scratch, OUTPUT_FOLDER));
for (const [name, text] of manifests({ url: flags.url, homepage: flags.homepage, archives })) {
  await Bun.write(join(OUTPUT_FOLDER, name), text);
}
await chmod(join(OUTPUT_FOLDER, "install.sh"), SCRIPT_MODE);

console.error(`Wrote ${OUTPUT_FOLDER}`);
if (flags.url === PLACEHOLDER_URL) {
  console.error("The installers name a placeholder address. Pass --url for a release that is to be published.");
}
