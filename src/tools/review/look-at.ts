/** Gets the call graphs that a diff's closing part needs. */

import { join } from "node:path";
import { Coverage } from "#core/coverage";
import { languageOfPath } from "#languages/registry";
import { findImpact, type Impact, needsGraph } from "#review/diff/impact";
import type { Diff } from "#review/diff/model";
import { type Snapshot, snapshotAt } from "#review/snapshot";
import { openCheckout } from "#workspace/git/revisions";
import { workingTreeOf } from "#workspace/git/run";
import type { Place } from "#workspace/workspace";
import type { ToolContext } from "../context.ts";
import { walkFolder } from "../walk-folder.ts";
import { isKnownToBeHuge, type Project, projectAround, projectAt, snapshotOf } from "./project.ts";

/** A diff should not wait for more files than this to be parsed. */
const MAX_SOURCE_FILES = 6000;

export interface LookAt {
  impact?: Impact;
  prefix: string;
  /** Spells a path of the impact. */
  display(file: string): string;
  /** Why callers and tests may be missing. */
  caveat?: string;
}

export async function lookAt(context: ToolContext, folder: Place, diff: Diff): Promise<LookAt> {
  const nothing: LookAt = { prefix: "", display: (file) => file };
  if (!needsGraph(diff)) {
    return nothing;
  }
  const whole = projectAround(context, folder);
  for (const project of whole.prefix === "" ? [whole] : [whole, projectAt(context, folder.path)]) {
    const coverage = new Coverage();
    const files = isKnownToBeHuge(project) ? undefined : (await walkFolder(context, project, {}, coverage)).files;
    if (files && files.filter((file) => languageOfPath(file)?.kind === "code").length <= MAX_SOURCE_FILES) {
      const now = await snapshotOf(context, project, files, coverage);
      const display = (file: string): string => context.connection.workspace.display(join(project.path, file));
      if (coverage.has("not reached in time")) {
        return { ...nothing, caveat: "Callers and tests were not traced in time. Call again to continue." };
      }
      const isPart = project.path !== workingTreeOf(folder.path);
      const caveat = isPart ? `Callers and tests were traced in ${project.display} only.` : undefined;
      return { impact: await impactIn(context, project, now, diff), prefix: project.prefix, display, caveat };
    }
  }
  return { ...nothing, caveat: "Callers and tests were not traced, as the project is large; name a subfolder." };
}

async function impactIn(context: ToolContext, project: Project, now: Snapshot, diff: Diff): Promise<Impact> {
  const { task, services } = context;
  const at = async (commit: string | undefined): Promise<Snapshot> =>
    snapshotAt(commit, now, await openCheckout(project.path, task), services.facts, task);
  const after = diff.target ? await at(diff.target) : now;
  await after.graph.resolve(task);
  return findImpact({
    diff,
    prefix: project.prefix,
    after: after.graph,
    before: async () => (await at(diff.base)).graph,
  });
}
