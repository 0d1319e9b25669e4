/** Runs `scanwright check`. It is a command and no tool, because its answer is an exit code and a CI format. */

import { dirname, join, relative, resolve } from "node:path";
import { Coverage } from "#core/coverage";
import { Failure } from "#core/errors";
import { compareText } from "#core/wording";
import { type Identity, newFindings, type Problem, RULES, type Rule } from "#review/check/finding";
import type { Report } from "#review/check/formats";
import { type CheckSetting, findProblems } from "#review/check/rules";
import { underNewNames } from "#review/check/since";
import { baselineText, readBaseline, readSettings, SETTINGS_FILE, type Settings } from "#review/check/stored";
import { compareRevisions } from "#review/diff/compare";
import { MentionCounter } from "#review/health/mentions";
import { type Snapshot, snapshotAt } from "#review/snapshot";
import { type Checkout, openCheckout, type Revisions, revisionsSince } from "#workspace/git/revisions";
import { workingTreeOf } from "#workspace/git/run";
import { contains, printable } from "#workspace/paths";
import { readBytes } from "#workspace/read";
import { stampOf } from "#workspace/stamp";
import { exclusionFilter } from "#workspace/walk/filters";
import type { Place, Workspace } from "#workspace/workspace";
import type { ToolContext } from "../context.ts";
import { walkFolder } from "../walk-folder.ts";
import { projectAt, snapshotOf } from "./project.ts";

export interface CheckRequest {
  /** Only findings in these files and folders are reported. */
  paths: readonly string[];
  since?: string;
  /** A path in place of the one in the settings, or false for none. */
  baseline?: string | false;
  updatesBaseline?: boolean;
}

export interface CheckOutcome {
  report: Report;
  /** The baseline, if it was written. */
  updated?: { path: string; count: number };
}

function hasSettings(folder: string): boolean {
  return stampOf(join(folder, SETTINGS_FILE)) !== undefined;
}

/** The nearest folder above all paths that has settings; or else their repository; or else the folder that they share. */
function rootOf(places: readonly Place[], workspace: Workspace): string {
  let shared = places[0]?.isFolder ? places[0].path : dirname(places[0]?.path ?? "");
  while (!places.every(({ path }) => contains(shared, path)) && shared !== dirname(shared)) {
    shared = dirname(shared);
  }
  const top = workingTreeOf(shared);
  let folder = shared;
  while (!hasSettings(folder) && folder !== top && folder !== dirname(folder)) {
    folder = dirname(folder);
  }
  const candidates = [hasSettings(folder) ? folder : top, ...workspace.roots.filter(() => workspace.isLocked)];
  return candidates.find((path) => path !== undefined && workspace.mayRead(path) && contains(path, shared)) ?? shared;
}

/** Rules in gitignore syntax also cover all that lies in a folder which they match. */
function excluding(patterns: readonly string[]): (file: string) => boolean {
  const matches = exclusionFilter(patterns);
  const isExcluded = (path: string, isFolder: boolean): boolean =>
    matches(path, isFolder) || (path.includes("/") && isExcluded(path.slice(0, path.lastIndexOf("/")), true));
  return (file) => patterns.length > 0 && isExcluded(file, false);
}

/** The project's files, and those of any named path that the project ignores. */
async function filesOf(
  context: ToolContext,
  project: Place,
  places: readonly Place[],
  coverage: Coverage,
): Promise<string[]> {
  const { files } = await walkFolder(context, project, {}, coverage);
  const all = new Set(files);
  for (const place of places.filter(({ path }) => path !== project.path)) {
    const way = printable(relative(project.path, place.path));
    if (!place.isFolder) {
      all.add(way);
    } else if (!files.some((file) => file.startsWith(`${way}/`))) {
      for (const file of (await walkFolder(context, place, {}, coverage)).files) {
        all.add(`${way}/${file}`);
      }
    }
  }
  return [...all].sort();
}

/** A checkout's settings may name only a file inside it. */
function baselinePathOf(
  request: CheckRequest,
  project: Place,
  settings: Settings,
  { connection }: ToolContext,
): string {
  const { path } = connection.workspace.resolve(request.baseline || resolve(project.path, settings.baseline));
  if (!request.baseline && !contains(project.path, path)) {
    const cause = `The baseline ${settings.baseline} lies outside the project.`;
    throw new Failure("stored-data", cause, "Name a file inside it.");
  }
  return path;
}

async function writeBaseline(path: string, text: string, context: ToolContext): Promise<void> {
  const { connection, services, task, notes } = context;
  const caller = { tool: "check", workspace: connection.workspace, task, notes };
  await services.writer.change(caller, "locked", (commit) => {
    const before = readBytes(path, Number.POSITIVE_INFINITY);
    return commit([
      { kind: "write", path, bytes: Buffer.from(text), before: typeof before === "string" ? undefined : before },
    ]);
  });
}

export async function runCheck(request: CheckRequest, context: ToolContext): Promise<CheckOutcome> {
  const { task, connection } = context;
  const places = request.paths.map((path) => context.locate(path, "any"));
  const project = projectAt(context, rootOf(places, connection.workspace));
  const display = (file: string): string => connection.workspace.display(resolve(project.path, file));
  const settingsPath = hasSettings(project.path)
    ? connection.workspace.resolve(join(project.path, SETTINGS_FILE)).path
    : undefined;
  const settings = readSettings(settingsPath, display(SETTINGS_FILE));
  const baselinePath = baselinePathOf(request, project, settings, context);
  const isRequired = typeof request.baseline === "string" && !request.updatesBaseline;
  const hasBaseline = isRequired || stampOf(baselinePath) !== undefined;
  const accepted = hasBaseline && request.baseline !== false ? readBaseline(baselinePath, display(baselinePath)) : [];
  const checkout = request.since === undefined ? undefined : await openCheckout(project.path, task);
  const revisions = checkout && (await revisionsSince(checkout, request.since ?? "", task));

  const coverage = new Coverage();
  const now = await snapshotOf(context, project, await filesOf(context, project, places, coverage), coverage);
  const counter = context.services.memory.get(MentionCounter);
  const baselines = [baselinePath, resolve(project.path, settings.baseline)].map((path) =>
    printable(relative(project.path, path)),
  );
  const setting: CheckSetting = { settings, baselines, isExcluded: excluding(settings.exclude), counter, task };
  const rules = (Object.keys(RULES) as Rule[]).filter((rule) => settings.rules[rule].enabled);
  const ways = places.map(({ path }) => (path === project.path ? "" : `${printable(relative(project.path, path))}/`));
  const isWanted = ({ file }: { file: string }): boolean => ways.some((way) => `${file}/`.startsWith(way));
  const problems = (await findProblems(now, rules, setting)).filter((found) => found.some(isWanted));
  const earlier =
    checkout && revisions ? await problemsBefore(problems, { now, checkout, revisions }, setting, context) : [];
  const findings = newFindings(problems, [accepted, earlier], isWanted);

  const top = workingTreeOf(project.path) ?? connection.workspace.root ?? project.path;
  const report: Report = {
    findings: findings.sort((left, right) => compareText(left.file, right.file) || left.line - right.line),
    checkedFiles: [...now.facts.keys()].filter((file) => isWanted({ file }) && !setting.isExcluded(file)).length,
    known: problems.length - findings.length,
    coverage,
    display,
    inRepository: (file) => printable(relative(top, join(project.path, file))),
  };
  if (!request.updatesBaseline) {
    return { report };
  }
  const kept = [...accepted.filter((entry) => !isWanted(entry)), ...problems.flat().filter(isWanted)];
  await writeBaseline(baselinePath, baselineText(kept), context);
  return { report, updated: { path: baselinePath, count: problems.length } };
}

/** The same rules on the project as it was. So a finding counts as new even where no line of its own file changed. */
async function problemsBefore(
  problems: readonly Problem[],
  { now, checkout, revisions }: { now: Snapshot; checkout: Checkout; revisions: Revisions },
  setting: CheckSetting,
  { services, task }: ToolContext,
): Promise<Identity[]> {
  if (problems.length === 0) {
    return [];
  }
  const then = await snapshotAt(revisions.base, now, checkout, services.facts, task);
  const rules = [...new Set(problems.flat().map(({ rule }) => rule))];
  const earlier = then === now ? problems : await findProblems(then, rules, setting);
  const diffSetting = {
    store: services.facts,
    task,
    coverage: new Coverage(),
    display: (file: string): string => file,
  };
  return underNewNames(earlier.flat(), await compareRevisions(checkout, revisions, diffSetting));
}
