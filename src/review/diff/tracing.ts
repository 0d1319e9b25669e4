/** What the searches for a change's impact share. */

import type { Site as Place } from "#graph/edges";
import type { Graph } from "#graph/graph";
import type { Definition } from "#graph/unit";
import { type Diff, type Site, symbolAt } from "./model.ts";

/** Each costs a pass over the project. */
export const MAX_TRACED_SYMBOLS = 200;

export interface Usage {
  name: string;
  /** The file that the symbol has moved to. */
  movedTo?: string;
  places: (Place & { isResolved?: boolean })[];
}

export interface ImpactSetting {
  diff: Diff;
  /** The way from the graphs' root to the diff's folder and a slash, or nothing. */
  prefix: string;
  after: Graph;
  /** Built only for a change that takes something away. */
  before(): Promise<Graph>;
}

export function definitionAt(graph: Graph, prefix: string, site: Site | undefined): Definition[] {
  const definition = site && graph.unitOf(prefix + site.version.file)?.definition(site.index);
  // The file may have been saved again since it was compared.
  return definition && definition.symbol.name === symbolAt(site)?.name ? [definition] : [];
}
