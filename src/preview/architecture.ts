/** Splits a project into a handful of folders, and says how they depend on each other. */

import { compareText } from "#core/wording";
import type { Graph } from "#graph/graph";
import type { Unit } from "#graph/unit";
import { type EntryPoint, PUBLIC_FACE } from "./entry-points.ts";

export const ROLES = ["entry points", "core", "plugins", "other", "tests"] as const;

export interface Part {
  /** Relative to the root, which is the empty string. It holds what no deeper part does. */
  folder: string;
  role: (typeof ROLES)[number];
  files: number;
  /** The folders that it relies on, with the number of file-to-file dependencies, strongest first. */
  uses: { folder: string; count: number }[];
}

/** A folder is split into its subfolders when it holds more than this share of the code. */
const SPLIT_SHARE = 0.45;
const CORE_SHARE = 0.04;
const PLUGIN_FOLDER =
  /(^|\/)(plugins?|contrib|ext|extensions?|addons?|adapters?|backends?|drivers?|integrations?|providers?)$/i;

/** Gives each file the folder of its part. */
function partition(units: readonly Unit[]): Map<Unit, string> {
  const parts = new Map<Unit, string>();
  const codeCount = units.filter((unit) => !unit.isTest).length;
  const split = (folder: string, members: readonly Unit[]): void => {
    const prefix = folder === "" ? "" : `${folder}/`;
    const groups = Map.groupBy(members, ({ file }) => {
      const slash = file.indexOf("/", prefix.length);
      return slash < 0 ? folder : file.slice(0, slash);
    });
    for (const [inner, group] of groups) {
      const isLarge = group.filter((unit) => !unit.isTest).length > codeCount * SPLIT_SHARE;
      if (inner !== folder && isLarge && !PLUGIN_FOLDER.test(inner)) {
        split(inner, group);
      } else {
        for (const unit of group) {
          parts.set(unit, inner);
        }
      }
    }
  };
  split("", units);
  return parts;
}

export function architecture(graph: Graph, entries: readonly EntryPoint[]): Part[] {
  const folders = partition(graph.units);
  const members = Map.groupBy(folders.keys(), (unit) => folders.get(unit) ?? "");
  const used = new Map<string, number>();
  const usesOf = (folder: string, units: readonly Unit[]): Part["uses"] => {
    const counts = new Map<string, number>();
    for (const dependency of units.flatMap((unit) => (unit.isTest ? [] : graph.dependenciesOf(unit)))) {
      const other = folders.get(dependency) ?? folder;
      if (other !== folder) {
        counts.set(other, (counts.get(other) ?? 0) + 1);
        used.set(other, (used.get(other) ?? 0) + 1);
      }
    }
    return [...counts]
      .map(([other, count]) => ({ folder: other, count }))
      .sort((left, right) => right.count - left.count);
  };
  const parts = [...members].map(([folder, units]) => ({ folder, units, uses: usesOf(folder, units) }));
  const allUses = [...used.values()].reduce((sum, count) => sum + count, 0);
  const programs = new Set(
    entries
      .filter(({ reason }) => reason !== PUBLIC_FACE)
      .flatMap(({ file }) => folders.get(graph.unitOf(file) as Unit) ?? []),
  );
  const roleOf = (folder: string, units: readonly Unit[]): Part["role"] => {
    if (units.every((unit) => unit.isTest)) {
      return "tests";
    }
    if (PLUGIN_FOLDER.test(folder)) {
      return "plugins";
    }
    const isLarge = units.length > graph.units.length * SPLIT_SHARE;
    if (isLarge || (used.get(folder) ?? 0) > allUses * CORE_SHARE) {
      return "core";
    }
    return programs.has(folder) ? "entry points" : "other";
  };
  const weightOf = ({ folder, files }: Part): number => files + (used.get(folder) ?? 0);
  return parts
    .map(({ folder, units, uses }): Part => ({ folder, role: roleOf(folder, units), files: units.length, uses }))
    .sort((left, right) => weightOf(right) - weightOf(left) || compareText(left.folder, right.folder));
}
