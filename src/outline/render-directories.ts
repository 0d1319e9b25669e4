/** The folders below a folder, without their files. */

import { fitText } from "#core/paging";
import { plural } from "#core/wording";
import type { Walk } from "#workspace/walk";

export interface DirectoriesView {
  found: Walk;
  maxDepth: number;
  display(path: string): string;
  closing: string[];
}

function depthOf(path: string): number {
  return path.split("/").length;
}

/** Over the budget, the deepest folders go first, and among those the ones with the fewest files. */
export function renderDirectories({ found, maxDepth, display, closing }: DirectoriesView, budget: number): string {
  const counts = new Map(found.folders.map((folder) => [folder, 0]));
  for (const file of found.files) {
    for (let end = file.indexOf("/"); end >= 0; end = file.indexOf("/", end + 1)) {
      counts.set(file.slice(0, end), (counts.get(file.slice(0, end)) ?? 0) + 1);
    }
  }
  const countOf = (folder: string): number => counts.get(folder) ?? 0;
  const ranked = [...counts.keys()].filter((folder) => folder !== "" && depthOf(folder) <= maxDepth);
  ranked.sort((left, right) => depthOf(left) - depthOf(right) || countOf(right) - countOf(left));
  const line = (folder: string, count: number): string =>
    `${display(folder).replace(/\/?$/, "/")} ${plural(count, "file")}`;
  return fitText(ranked.length, budget, (count) => {
    const shown = ranked
      .slice(0, count)
      .map((folder) => `${folder}/`)
      .sort();
    const lines = shown.map(
      (folder) => "  ".repeat(depthOf(folder) - 1) + line(folder.slice(0, -1), countOf(folder.slice(0, -1))),
    );
    const cut =
      count < ranked.length
        ? [`${plural(ranked.length - count, "folder")} left out to fit; list a subfolder to see them.`]
        : [];
    return [line("", found.files.length), ...lines, ...closing, ...cut].join("\n");
  });
}
