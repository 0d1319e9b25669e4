/** The files where a project's programs start, or where a library shows its names. */

import { ReferenceKind } from "#core/links";
import { isType } from "#core/symbols";
import { compareText } from "#core/wording";
import type { Graph } from "#graph/graph";
import type { Unit } from "#graph/unit";
import { declaredEntryPoints } from "#project/entry-points";
import type { FileSource } from "#project/source";

const SIDE_FOLDER = /(^|\/)(examples?|samples?|demos?|docs?|bench(marks?|es)?|scripts?|tools?|hack)\//;
const LIBRARY_FACE_DEPTH = 2;
const MIN_FACE_IMPORTS = 3;
const IMPORTS_PER_CALL = 4;
export const PUBLIC_FACE = "public API";

export interface EntryPoint {
  file: string;
  reason: string;
}

function depthOf(file: string): number {
  return file.split("/").length;
}

/** Below `src/main`, folders are a package's name, such as `com/example`. */
function isSideline(file: string): boolean {
  return SIDE_FOLDER.test(file.replace(/(?<=^|\/)src\/main\/.*/, ""));
}

/** Those that a manifest names come first. A library has its public face instead: a top file that gathers names. */
export function entryPoints(graph: Graph, source: FileSource): EntryPoint[] {
  const declared = declaredEntryPoints(source);
  const isNamedLibrary = ({ rules }: Unit): boolean =>
    declared.some(({ file, reason }) => reason.startsWith("library") && graph.unitOf(file)?.rules === rules);
  const faces = graph.units.filter((unit) => isPublicFace(graph, unit) && !isNamedLibrary(unit));
  const candidates = [
    ...declared.map(({ file, reason, isMinor }) => ({ unit: graph.unitOf(file), reason, tier: isMinor ? 2 : 0 })),
    ...faces.map((unit) => ({ unit, reason: PUBLIC_FACE, tier: 1 })),
    ...graph.units.map((unit) => ({ unit, reason: unit.links.entryPoint, tier: isAside(unit) ? 2 : 1 })),
  ];
  const found = candidates.flatMap(({ unit, reason, tier }) =>
    unit && reason && unit.isOwnCode ? { file: unit.file, reason, tier: tier + 3 * Number(isSideline(unit.file)) } : [],
  );
  found.sort(
    (left, right) =>
      left.tier - right.tier || depthOf(left.file) - depthOf(right.file) || compareText(left.file, right.file),
  );
  const byFile = Map.groupBy(found, ({ file }) => file);
  return [...byFile].map(([file, entries]) => ({
    file,
    reason: [...new Set(entries.map(({ reason }) => reason))].join(", "),
  }));
}

/** A file that no build includes is a generator, and a shell script mostly serves the build. */
function isAside({ links, facts }: Unit): boolean {
  return links.buildCondition !== undefined || facts.language === "bash";
}

function isPublicFace(graph: Graph, unit: Unit): boolean {
  const depth = depthOf(unit.file.replace(/^src\//, ""));
  if (unit.rules.sharedScope === "folder") {
    return depth === 1 && unit.file.replace(/\.\w+$/, "") === unit.links.namespace?.[0] && !unit.links.entryPoint;
  }
  if (depth > LIBRARY_FACE_DEPTH || unit.rules.sharedScope !== "file" || unit.facts.symbols.some(isType)) {
    return false;
  }
  const calls = unit.references((kind) => kind === ReferenceKind.Call);
  const gathered = new Set(graph.importsOf(unit).flatMap(({ loads }) => loads));
  return gathered.size >= MIN_FACE_IMPORTS && calls.length * IMPORTS_PER_CALL <= unit.links.imports.length;
}
