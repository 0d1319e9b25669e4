/** Counts, sizes and types, from names and sizes alone. */

import { valueAt } from "#core/maps";
import { compareText } from "#core/wording";
import { languageOfPath } from "#languages/registry";

export interface Count {
  name: string;
  files: number;
  size: number;
}

export interface Census {
  files: number;
  size: number;
  /** Languages first, and then other files by extension. */
  types: Count[];
  folders: Count[];
}

export function takeCensus(sizes: ReadonlyMap<string, number>): Census {
  const code = new Map<string, Count>();
  const others = new Map<string, Count>();
  const folders = new Map<string, Count>();
  const add = (counts: Map<string, Count>, name: string, size: number): void => {
    const count = valueAt(counts, name, () => ({ name, files: 0, size: 0 }));
    count.files++;
    count.size += size;
  };
  let total = 0;
  for (const [file, size] of sizes) {
    const language = languageOfPath(file);
    const dot = file.lastIndexOf(".");
    const extension = dot > file.lastIndexOf("/") + 1 ? file.slice(dot).toLowerCase() : undefined;
    add(language?.kind === "code" ? code : others, language?.name ?? extension ?? "no extension", size);
    if (file.includes("/")) {
      add(folders, file.slice(0, file.indexOf("/")), size);
    }
    total += size;
  }
  return {
    files: sizes.size,
    size: total,
    types: [...largestFirst(code), ...largestFirst(others)],
    folders: largestFirst(folders),
  };
}

function largestFirst(counts: ReadonlyMap<string, Count>): Count[] {
  return [...counts.values()].sort((left, right) => right.size - left.size || compareText(left.name, right.name));
}
