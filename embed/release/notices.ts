/** Gathers the licences of everything that is compiled into the executable. */

import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { GRAMMAR_PACKAGES } from "../../grammars/manifest.ts";
import { downloadPackage } from "../../grammars/npm.ts";
import { PROJECT_FOLDER } from "../compile.ts";

export interface Notice {
  /** The package, with its version. */
  name: string;
  licence: string;
  /** The licence files that the package ships, if any. */
  texts: string[];
}

const LICENCE_FILE = /^(licen[cs]e|copying|notice|third.?party)/i;
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
/** Packages that another one ships inside its own files, where the bundler cannot see them. */
const INLINED: Record<string, string[]> = { "markdown-it": ["entities"] };
const RULE = "=".repeat(80);

/** Bun's own package has no licence file. This page of its manual lists the libraries that it links. */
export async function runtimeNotice(): Promise<Notice> {
  const page = Bun.file(join(PROJECT_FOLDER, "node_modules/bun-types/docs/project/license.mdx"));
  return { name: `bun@${Bun.version}`, licence: "MIT, and those listed below", texts: [await page.text()] };
}

export async function grammarNotices(): Promise<Notice[]> {
  const notices: Notice[] = [];
  for (const { spec, integrity, licence } of GRAMMAR_PACKAGES) {
    const archive = await downloadPackage(spec, integrity);
    const files = await archive.files(["package/{LICEN,licen,COPYING,NOTICE}*"]);
    notices.push({ name: spec, licence, texts: await Promise.all(files.values().map((file) => file.text())) });
  }
  return notices;
}

/** One notice for each npm package among the files that the bundler read. */
export function bundledNotices(sources: readonly string[]): Promise<Notice[]> {
  const seen = sources.flatMap((source) => source.replaceAll("\\", "/").match(PACKAGE_FOLDER) ?? []);
  const inlined = seen.flatMap((folder) => INLINED[basename(folder)]?.map((name) => join(folder, "..", name)) ?? []);
  return Promise.all([...new Set([...seen, ...inlined])].sort().map(installedNotice));
}

async function installedNotice(folder: string): Promise<Notice> {
  const { name, version, license } = await Bun.file(join(folder, "package.json")).json();
  const files = (await readdir(folder)).filter((file) => LICENCE_FILE.test(file)).sort();
  const texts = await Promise.all(files.map((file) => Bun.file(join(folder, file)).text()));
  if (typeof license !== "string" && texts.length === 0) {
    throw new Error(`${name} states no licence, so it cannot be shipped.`);
  }
  return { name: `${name}@${version}`, licence: license ?? "as below", texts };
}

export function renderNotices(notices: readonly Notice[]): string {
  const sections = notices.map(({ name, licence, texts }) => {
    const body = texts.map((text) => text.trim()).join("\n\n") || "The package states this licence and ships no text.";
    return `${RULE}\n${name} (${licence})\n${RULE}\n\n${body}\n`;
  });
  return ["The Scanwright executable contains the following npm packages.\n", ...sections].join("\n");
}
