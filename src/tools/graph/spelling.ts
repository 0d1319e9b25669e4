/** How the paths and lines of a folder's graph are read from a call and written into its reply. */

import { isAbsolute, join, relative, sep } from "node:path";
import { Failure } from "#core/errors";
import { MAX_PARSE_BYTES } from "#core/limits";
import type { Graph } from "#graph/graph";
import type { Printing } from "#graph/render";
import type { Naming } from "#graph/select";
import type { Unit } from "#graph/unit";
import { LineIndex } from "#text/lines";
import { readText } from "#workspace/read";
import { displayBelow, type Place } from "#workspace/workspace";
import type { ToolContext } from "../context.ts";

/** A path may be relative to the folder, as JSON prints it, or to the workspace, as text does. */
export function namingFor(graph: Graph, folder: Place, context: ToolContext): Naming {
  const known = (path: string): string | undefined => {
    const file = relative(folder.path, path).replaceAll(sep, "/");
    return graph.layout.has(graph.layout.pathOf(file)) || graph.layout.hasFolder(graph.layout.pathOf(file))
      ? file
      : undefined;
  };
  const located = (path: string): string | undefined => {
    try {
      return known(context.connection.workspace.locate(path, "any").path);
    } catch (error) {
      if (error instanceof Failure) {
        return undefined;
      }
      throw error;
    }
  };
  return {
    fileNamed: (path) => located(path) ?? (isAbsolute(path) ? undefined : known(join(folder.path, path))),
    display: (file) => displayBelow(folder, file),
  };
}

export function printingFor(folder: Place): Printing {
  const texts = new Map<Unit, LineIndex>();
  const read = ({ path }: Unit): LineIndex => new LineIndex(readText(path, MAX_PARSE_BYTES) ?? "");
  return {
    display: (file) => displayBelow(folder, file),
    lineOf: (unit, line) => texts.getOrInsertComputed(unit, read).textOf(line),
  };
}
