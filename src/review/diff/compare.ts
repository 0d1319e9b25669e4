/** Builds the structural diff of two revisions. Only the changed files are parsed. */

import type { Coverage } from "#core/coverage";
import { pacer, type Task } from "#core/task";
import { plural } from "#core/wording";
import { noteGap } from "#project/coverage";
import type { FactsStore } from "#project/facts-store";
import { changedFiles } from "#workspace/git/changes";
import type { Checkout, Revisions } from "#workspace/git/revisions";
import { fileChanges } from "./file-changes.ts";
import { matchMoves, matchRegions } from "./match.ts";
import type { Diff, FileChange, Version } from "./model.ts";
import { type Region, regionsOf } from "./regions.ts";
import { changesIn, removalsIn } from "./symbol-changes.ts";

export interface DiffSetting {
  store: FactsStore;
  task: Task;
  coverage: Coverage;
  /** Spells a path that is relative to the folder under study. */
  display(file: string): string;
}

export async function compareRevisions(checkout: Checkout, revisions: Revisions, setting: DiffSetting): Promise<Diff> {
  const { coverage, display, task } = setting;
  const changes = await changedFiles(checkout, revisions, task);
  for (const file of changes.unreadable) {
    coverage.add("unreadable", display(file));
  }
  const files = fileChanges(changes.files, coverage, display);
  await parseVersions(files, setting);
  await findSymbolChanges(files, task);
  const notes = [
    !revisions.target && checkout.operation && `A ${checkout.operation} is in progress.`,
    changes.submodules.length > 0 &&
      `Uncommitted changes inside ${plural(changes.submodules.length, "submodule")} are not shown; name its folder.`,
  ];
  return { ...revisions, files, notes: notes.filter((note) => typeof note === "string") };
}

async function parseVersions(files: readonly FileChange[], setting: DiffSetting): Promise<void> {
  const versions = files
    .filter(({ before, after }) => before?.text !== after?.text)
    .flatMap(({ before, after }) => [before, after])
    .filter((version): version is Version => Boolean(version?.text));
  const sources = versions.map(({ file, text }) => ({ path: file, text }));
  const results = await setting.store.ofTexts(sources, setting.task);
  versions.forEach((version, position) => {
    const parsed = results[position] ?? "no outline";
    noteGap(setting.coverage, parsed, setting.display(version.file));
    version.facts = typeof parsed === "string" ? undefined : parsed;
  });
  for (const { before, after } of files) {
    // Symbols on one side alone would all seem to have come or gone.
    if (before?.text && after?.text && !(before.facts && after.facts)) {
      before.facts = undefined;
      after.facts = undefined;
    }
  }
}

async function findSymbolChanges(files: readonly FileChange[], task: Task): Promise<void> {
  const pause = pacer(task);
  const sides: { change: FileChange; old?: Region; fresh?: Region }[] = [];
  for (const change of files.filter(({ before, after }) => before?.text !== after?.text)) {
    const [old, fresh] = [change.before, change.after].map((version) => version && regionsOf(version));
    if (old && fresh) {
      matchRegions(old, fresh);
    }
    sides.push({ change, old, fresh });
    await pause();
  }
  matchMoves(
    sides.flatMap(({ old }) => old ?? []),
    sides.flatMap(({ fresh }) => fresh ?? []),
  );
  const departures = new Set<Version | undefined>();
  for (const { change, old, fresh } of sides) {
    change.symbols = fresh ? changesIn(fresh) : removalsIn(old as Region);
    for (const { before } of change.symbols.filter((symbol) => symbol.before?.version !== change.before)) {
      departures.add(before?.version);
    }
    await pause();
  }
  for (const { change } of sides) {
    addRemarks(change, change.before !== undefined && departures.has(change.before));
  }
}

function addRemarks(change: FileChange, hasDepartures: boolean): void {
  const { before, after, remarks, symbols } = change;
  const problem = after?.facts?.problems[0];
  if (problem && !problem.isTooDeep && before?.facts?.problems.length === 0) {
    remarks.push(`now has a syntax error at line ${problem.line}`);
  }
  if (hasDepartures) {
    remarks.push("code moved to another file");
  } else if (
    before &&
    after &&
    symbols.length === 0 &&
    before.text.replace(/\n$/, "") !== after.text.replace(/\n$/, "")
  ) {
    remarks.push("only the spacing or commas between definitions changed");
  }
}
