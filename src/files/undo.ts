/** Takes a change back by making the opposite one, which goes through the same write path and can be undone in turn. */

import { Failure } from "#core/errors";
import type { Task } from "#core/task";
import { contains } from "#workspace/paths";
import { readBytes } from "#workspace/read";
import { entryAt, realEntryPath } from "#workspace/real-path";
import { authorizePaths } from "#workspace/sandbox";
import type { Workspace } from "#workspace/workspace";
import { type RecordedChange, recordedChange, type Step, type Summary, summaries } from "#workspace/write/journal";
import type { Operation } from "#workspace/write/operations";
import { fileDigest, MAX_KEPT_BYTES, type Snapshot, takeSnapshot } from "#workspace/write/snapshot";
import { isSameEntry } from "#workspace/write/transaction";
import type { Caller, Writer } from "#workspace/write/writer";

const LISTED_CHANGES = 20;

export interface ListedChange {
  id: number;
  summary: Summary | "corrupt" | "newer";
  undoneBy: number | undefined;
}

export interface Undone {
  tool: string;
  operations: Operation[];
  changeId: number | undefined;
}

function belongsTo(workspace: Workspace, { root, paths }: Summary): boolean {
  return root === workspace.root || paths.every((path) => workspace.holds(path));
}

/** The newest changes that were made in this workspace or to its files. */
export function recentChanges(workspace: Workspace): ListedChange[] {
  const listed: ListedChange[] = [];
  const undoneBy = new Map<number, number>();
  for (const { id, summary } of summaries()) {
    const isReadable = typeof summary !== "string";
    if (isReadable && summary.undoes !== undefined && !undoneBy.has(id)) {
      undoneBy.getOrInsert(summary.undoes, id);
    }
    if (!isReadable || belongsTo(workspace, summary)) {
      listed.push({ id, summary, undoneBy: undoneBy.get(id) });
    }
    if (listed.length === LISTED_CHANGES) {
      break;
    }
  }
  return listed;
}

export function undoChange(id: number, caller: Caller, writer: Writer): Promise<Undone> {
  const { workspace, task } = caller;
  return writer.change(caller, "locked", async (commit) => {
    const change = recordedChange(id);
    const paths = change.steps.flatMap(pathsOf);
    if (workspace.isLocked && !paths.every((path) => workspace.holds(path))) {
      throw new Failure("sandbox", `Change ${id} was made outside the workspace.`, "--lock allows no exception.");
    }
    // Ids are shared by all of a user's projects, so a slip of one digit must not end in a request for access.
    if (!belongsTo(workspace, change.summary)) {
      throw new Failure(
        "sandbox",
        `Change ${id} was made in another workspace, ${change.summary.root}.`,
        "undo without change_id lists the changes of this one.",
      );
    }
    authorizePaths(workspace, paths);
    const inverse = new Inverse(id, change, workspace, task);
    const operations: Operation[] = [];
    for (const step of change.steps.toReversed()) {
      operations.push(...(await inverse.of(step)));
    }
    return { tool: change.summary.tool, operations, changeId: await commit(operations, { undoes: id }) };
  });
}

function stillAffects({ summary, undoneBy }: ListedChange, path: string): boolean {
  const isEdit = typeof summary !== "string" && summary.undoes === undefined;
  return isEdit && undoneBy === undefined && summary.paths.includes(path);
}

function pathsOf(step: Step): string[] {
  if (step.kind === "folder") {
    return [];
  }
  return step.kind === "move" ? [step.from, step.path] : [step.path];
}

/** Gives the opposite of each step, last step first, after checking that the disk is as that step left it. */
class Inverse {
  private readonly id: number;
  private readonly change: RecordedChange;
  private readonly workspace: Workspace;
  private readonly task: Task;
  /** The paths that the operations so far will have emptied. */
  private readonly vacated = new Set<string>();

  constructor(id: number, change: RecordedChange, workspace: Workspace, task: Task) {
    this.id = id;
    this.change = change;
    this.workspace = workspace;
    this.task = task;
  }

  async of(step: Step): Promise<Operation[]> {
    const { path } = step;
    switch (step.kind) {
      case "folder": {
        const mayGo = realEntryPath(path) === path && !this.workspace.roots.some((root) => contains(path, root));
        return mayGo ? [{ kind: "prune", path }] : [];
      }
      case "write": {
        const before = entryAt(path)?.isFile() ? readBytes(path, MAX_KEPT_BYTES) : "unreadable";
        if (typeof before === "string" || fileDigest(before) !== step.digest) {
          throw this.changedSince(path);
        }
        return [{ kind: "write", path, bytes: this.change.contents(step.before), before }];
      }
      case "create":
        return [{ kind: "remove", path, snapshot: await this.vacate(path, step.digest) }];
      case "move": {
        const snapshot = await this.vacate(path, step.digest);
        if (!isSameEntry(step.from, path)) {
          this.requireFree(step.from);
        }
        return [{ kind: "move", from: path, path: step.from, snapshot }];
      }
      default:
        this.requireFree(path);
        return [{ kind: "restore", path, entries: step.entries, contents: this.change.contents }];
    }
  }

  private async vacate(path: string, digest: string): Promise<Snapshot> {
    const snapshot = entryAt(path) && (await takeSnapshot(path, this.task));
    if (snapshot?.digest !== digest) {
      throw this.changedSince(path);
    }
    this.vacated.add(path);
    return snapshot;
  }

  private requireFree(path: string): void {
    if (entryAt(path) && !this.vacated.has(path)) {
      throw this.changedSince(path);
    }
  }

  private changedSince(path: string): Failure {
    const recent = recentChanges(this.workspace);
    const undoneBy = recent.find(({ id }) => id === this.id)?.undoneBy;
    if (undoneBy !== undefined) {
      return new Failure(
        "conflict",
        `Change ${this.id} is already undone.`,
        `Undo change ${undoneBy} to make it again.`,
      );
    }
    const cause = `${this.workspace.display(path)} has changed since change ${this.id}, so nothing was undone.`;
    const later = recent.filter((change) => change.id > this.id && stillAffects(change, path)).map(({ id }) => id);
    const named = later.length > 0 ? ` (${later.join(", ")})` : "";
    return new Failure("conflict", cause, `Undo the later changes first${named}, or edit it back by hand.`);
  }
}
