/** Resolves the calls on a few lines, parsing only the files that those calls lead to. */

import { extname, join } from "node:path";
import { Op, ReferenceKind } from "#core/links";
import type { Task } from "#core/task";
import type { FactsStore } from "#project/facts-store";
import { type Edge, edgesOf, type Reference, referencesIn } from "./edges.ts";
import { Graph } from "./graph.ts";
import { ProjectLayout } from "./layout.ts";
import type { GraphRequest } from "./store.ts";
import type { Unit } from "./unit.ts";

const MAX_ROUNDS = 3;
const MAX_EXTRA_FILES = 40;

export interface LeadSource {
  /** Relative to the root. */
  file: string;
  hasLine(line: number): boolean;
}

/** The resolved calls on the given lines. `request.files` lists the whole project, of which few files are read. */
export async function resolvedCallsAt(
  sources: readonly LeadSource[],
  request: Omit<GraphRequest, "key">,
  facts: FactsStore,
  task: Task,
): Promise<Edge[]> {
  const layout = new ProjectLayout(request.root, request.files, request.mayRead);
  const graph = new Graph(layout);
  const loaded = new Set<string>();
  let wanted = sources.map(({ file }) => file);
  let edges: Edge[] = [];
  const limit = new Set(wanted).size + MAX_EXTRA_FILES;
  for (let round = 0; round <= MAX_ROUNDS && wanted.length > 0; round++) {
    const records = await facts.ofFiles(
      wanted.map((file) => join(request.root, file)),
      task,
    );
    records.forEach(({ parsed }, position) => {
      loaded.add(wanted[position] ?? "");
      graph.update(wanted[position] ?? "", typeof parsed === "string" ? undefined : parsed);
    });
    const calls = sources.flatMap(({ file, hasLine }) => {
      const unit = graph.unitOf(file);
      return unit ? referencesIn(unit, (kind) => kind === ReferenceKind.Call).filter(({ line }) => hasLine(line)) : [];
    });
    edges = edgesOf(graph.resolver, calls);
    const paths = new Set([...graph.world.missed, ...calls.flatMap((call) => sharingFiles(call, layout))]);
    wanted = [...paths]
      .map((path) => path.slice(layout.root.length + 1))
      .filter((file) => !loaded.has(file))
      .slice(0, limit - loaded.size);
  }
  return edges.filter((edge) => edge.isResolved && !edge.isImplied);
}

/** Where files share names without imports: the rest of the package, or files named after what the call names. */
function sharingFiles({ unit, term }: Reference, layout: ProjectLayout): readonly string[] {
  const extension = extname(unit.path);
  switch (unit.rules.sharedScope) {
    case "folder":
      return layout.filesIn(unit.folder).filter((path) => path.endsWith(extension) && !path.includes("_test."));
    case "global":
      return namesIn(unit, term).flatMap((name) => layout.filesNamed(name + extension));
    default:
      return [];
  }
}

function namesIn(unit: Unit, term: number): string[] {
  const op = unit.op(term);
  if (op === Op.Name) {
    return [unit.nameIn(term)];
  }
  return op === Op.Member || op === Op.Call || op === Op.Instance ? namesIn(unit, unit.first(term)) : [];
}
