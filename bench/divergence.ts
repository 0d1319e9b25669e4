/**
 * Measures find_divergence: takes one call out of a real function that follows a pattern, and sees if it is reported.
 *
 * Usage: bun bench/divergence.ts [TREE...]
 */

import { join } from "node:path";
import { Coverage } from "#core/coverage";
import { unboundedTask } from "#core/task";
import type { Definition } from "#graph/unit";
import { callTable } from "#review/divergence/calls";
import { reaches } from "#review/divergence/excuses";
import { findDivergences } from "#review/divergence/find";
import { minePatterns, patternStrength } from "#review/divergence/patterns";
import { type Snapshot, textIn } from "#review/snapshot";
import { Connection, Services, ToolContext } from "#tools/context";
import { snapshotOf } from "#tools/review/project";
import { walkFolder } from "#tools/walk-folder";
import { Workspace } from "#workspace/workspace";
import { corpusTree } from "./corpus.ts";

const TREES = ["flask", "django", "pytest", "sphinx", "rxjs", "three", "gin", "gostd/net", "tokio"];
const MAX_REMOVALS = 40;

interface Removal {
  caller: Definition;
  callee: Definition;
}

/** Calls without which their pattern would still pass the statistical test. No other filter chooses them. */
function removalsIn({ graph }: Snapshot): Removal[] {
  const table = graph.index(callTable);
  const removals = new Map<string, Removal>();
  for (const { expected, followers, others } of minePatterns(table)) {
    const baseRate = ((table.callers.get(expected)?.length ?? 0) - 1) / table.callees.size;
    if (patternStrength(followers.length - 1, followers.length + others.length, baseRate) !== undefined) {
      for (const caller of followers) {
        removals.set(`${caller.unit.file} ${caller.qualifiedName} ${expected.qualifiedName}`, {
          caller,
          callee: expected,
        });
      }
    }
  }
  const shuffled = [...removals].sort(([left], [right]) => Bun.hash.crc32(left) - Bun.hash.crc32(right));
  return shuffled.slice(0, MAX_REMOVALS).map(([, removal]) => removal);
}

type Outcome = "found" | "reached through a helper" | "missed";

/** The call is pointed at a function that does not exist, which keeps the syntax and the calls in its arguments. */
async function outcomeOf({ caller, callee }: Removal, snapshot: Snapshot, services: Services): Promise<Outcome> {
  const { file, facts } = caller.unit;
  const { start, end } = caller.symbol;
  const text = textIn(snapshot, file);
  const call = new RegExp(`(?<!\\w)${RegExp.escape(callee.symbol.name)}(?!\\w)`, "g");
  const edited = text.slice(0, start) + text.slice(start, end).replace(call, "absent") + text.slice(end);
  const [parsed] = await services.facts.ofTexts([{ path: file, text: edited }], unboundedTask());
  snapshot.graph.update(file, typeof parsed === "string" ? undefined : parsed);
  const isReported = findDivergences(snapshot.graph).some(
    ({ subject, pattern }) =>
      subject.unit.file === file &&
      subject.index === caller.index &&
      pattern.expected.symbol.name === callee.symbol.name,
  );
  const subject = snapshot.graph.unitOf(file)?.definition(caller.index);
  const isReached = subject !== undefined && reaches(subject, callee, snapshot.graph.index(callTable));
  snapshot.graph.update(file, facts);
  if (isReported) {
    return "found";
  }
  return isReached ? "reached through a helper" : "missed";
}

async function measure(name: string, services: Services): Promise<Record<string, string | number>> {
  const [tree = "", ...below] = name.split("/");
  const workspace = new Workspace(join(await corpusTree(tree), ...below));
  const connection = new Connection({ services, workspace, maxOutput: Number.POSITIVE_INFINITY });
  const context = new ToolContext(connection, unboundedTask());
  const folder = context.locate(".", "folder");
  const coverage = new Coverage();
  const snapshot = await snapshotOf(context, folder, (await walkFolder(context, folder, {}, coverage)).files, coverage);
  const started = process.cpuUsage();
  const untouched = findDivergences(snapshot.graph).length;
  const cpuMilliseconds = Math.round(process.cpuUsage(started).user / 1000);
  const removals = removalsIn(snapshot);
  const outcomes: Record<Outcome, number> = { found: 0, "reached through a helper": 0, missed: 0 };
  for (const removal of removals) {
    outcomes[await outcomeOf(removal, snapshot, services)]++;
  }
  return {
    tree: name,
    "findings untouched": untouched,
    "calls removed": removals.length,
    ...outcomes,
    "cpu ms": cpuMilliseconds,
  };
}

const services = new Services();
const rows: Record<string, string | number>[] = [];
for (const name of process.argv.length > 2 ? process.argv.slice(2) : TREES) {
  rows.push(await measure(name, services));
}
services.close();
console.table(rows);
