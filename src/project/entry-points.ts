import { routeFiles } from "#frameworks/routes/registry";
import { frameworkStarts, type Start } from "#frameworks/starts";
import { languageOfPath } from "#languages/registry";
import { ProjectFiles } from "./project-files.ts";
import type { FileSource } from "./source.ts";

/**
 * The files that manifests and frameworks make entry points. Nothing is parsed, so those that only their own syntax
 * makes one are not among them: see `Links.entryPoint`.
 */
export function declaredEntryPoints(source: FileSource): Start[] {
  const { layout } = source;
  const resolutions = new Set(source.files.map((file) => languageOfPath(file)?.resolution));
  const inManifests = [...resolutions].flatMap((rules) => rules?.entryPoints?.(layout) ?? []);
  return [
    ...inManifests.map(({ path, reason }) => ({ file: layout.fileOf(path), reason })),
    ...frameworkStarts(new ProjectFiles(source)),
  ];
}

/** The files that their paths make routes. */
export function routeEntryPoints(source: FileSource): string[] {
  return [...routeFiles(new ProjectFiles(source)).keys()];
}
