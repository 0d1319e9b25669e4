/**
 * What resolving a folder came to, in a form that the disk cache can hold.
 *
 * A new process takes it over, and then treats the files that differ from the saved ones as it treats edits.
 */

import { deserialize, serialize } from "bun:jsc";
import { garbageLimiter } from "#core/garbage";
import type { ParsedVersion } from "#project/source";
import type { Graph } from "./graph.ts";
import type { Program } from "./resolve/program.ts";
import { groupFedBy } from "./resolve/shared-names.ts";
import type { Dependency, ImportLink, Unit } from "./unit.ts";

/** Numbers that stand for files are positions in `Graph.units`. */
interface SavedUnit {
  file: string;
  version: string | undefined;
  feeds: string | undefined;
  dependents: Int32Array;
  edges: { rows: Int32Array; files: number[] } | undefined;
  imports: [loads: number[], reaches: number[]][] | undefined;
}

interface SavedGraph {
  files: string;
  manifests: [path: string, hash: string][];
  missed: string[];
  units: SavedUnit[];
  groups: [key: string, dependents: Int32Array][];
}

export interface Resolved {
  graph: Graph;
  program: Program;
  /** All files of the layout. */
  files: readonly string[];
  records: ReadonlyMap<string, ParsedVersion>;
}

function hashOf(text: string | undefined): string {
  return text === undefined ? "" : Bun.hash.xxHash3(text).toString(36);
}

export function saveGraph({ graph, program, files, records }: Resolved): Uint8Array {
  const { layout, units } = graph;
  program.sweep();
  const positions = new Map(units.map((unit, position) => [unit, position]));
  const positionOf = (unit: Unit): number => positions.get(unit) as number;
  const limitGarbage = garbageLimiter();
  const dependentsOf = ({ dependents }: Dependency): Int32Array => {
    limitGarbage();
    return Int32Array.from(dependents, positionOf);
  };
  const saved: SavedGraph = {
    files: hashOf(files.join("\0")),
    manifests: [...layout.manifests].map(([path, text]) => [path, hashOf(text)]),
    missed: [...program.missed],
    units: units.map((unit) => ({
      file: unit.file,
      version: records.get(unit.file)?.version,
      feeds: groupFedBy(unit),
      dependents: dependentsOf(unit),
      edges: unit.derived.edges && { ...unit.derived.edges, files: unit.derived.edges.files.map(positionOf) },
      imports: unit.derived.imports?.map(({ loads, reaches }) => [loads.map(positionOf), reaches.map(positionOf)]),
    })),
    groups: [...program.groups].map(([key, group]) => [key, dependentsOf(group)]),
  };
  return serialize(saved, { binaryType: "nodebuffer" });
}

/** Does nothing unless the same files exist as then, with the same manifests. Nothing may have been resolved yet. */
export function restoreGraph({ graph, program, files, records }: Resolved, bytes: Uint8Array): void {
  const saved: SavedGraph = deserialize(bytes);
  const { layout, units } = graph;
  const fits =
    saved.files === hashOf(files.join("\0")) &&
    saved.units.length === units.length &&
    saved.units.every(({ file }, position) => file === units[position]?.file) &&
    saved.manifests.every(([path, hash]) => hashOf(layout.read(path)) === hash);
  if (!fits) {
    return;
  }
  const unitAt = (position: number): Unit => units[position] as Unit;
  const addDependents = ({ dependents }: Dependency, positions: Int32Array): void => {
    for (const position of positions) {
      dependents.add(unitAt(position));
    }
  };
  const changed = new Map<Unit, SavedUnit>();
  saved.units.forEach((old, position) => {
    const unit = unitAt(position);
    addDependents(unit, old.dependents);
    if (old.version === records.get(unit.file)?.version) {
      unit.derived.edges = old.edges && { rows: old.edges.rows, files: old.edges.files.map(unitAt) };
      unit.derived.imports = old.imports && importLinks(unit, old.imports, unitAt);
    } else {
      changed.set(unit, old);
    }
  });
  for (const [key, dependents] of saved.groups) {
    addDependents(program.group(key), dependents);
  }
  for (const path of saved.missed) {
    program.missed.add(path);
  }
  for (const [unit, old] of changed) {
    program.forget(unit);
    program.forgetGroup(old.feeds);
    program.forgetGroup(groupFedBy(unit));
  }
}

function importLinks(unit: Unit, saved: SavedUnit["imports"], unitAt: (position: number) => Unit): ImportLink[] {
  return unit.links.imports.map((entry, index) => {
    const [loads = [], reaches = []] = saved?.[index] ?? [];
    return { entry, loads: loads.map(unitAt), reaches: reaches.map(unitAt) };
  });
}
