/** Carries out operations so that all of them happen or none. The caller holds the write lock. */

import { dirname } from "node:path";
import { errorCode, errorMessage, Failure, succeeds } from "#core/errors";
import { cancellation, type Task, unboundedTask } from "#core/task";
import { formatSize } from "#core/wording";
import { entryAt } from "../real-path.ts";
import { stateFolder } from "../user-folders.ts";
import { disk, PRIVATE_FILE, syncFolder, writeNewFile } from "./disk.ts";
import { type Action, dropIntent, type Intent, saveIntent, syncFoldersOf } from "./intent.ts";
import { draftPath, publish, type Summary, writeDraft } from "./journal.ts";
import { type Operation, StalePath } from "./operations.ts";
import { removeTraces, rollBack } from "./rollback.ts";
import { MAX_KEPT_BYTES, survey } from "./snapshot.ts";
import { METHODS, type Method, requireContent, Staging } from "./staging.ts";

export interface Receipt {
  /** Nothing when the change cannot be undone, and then a note says why. */
  changeId: number | undefined;
  notes: string[];
}

export const TOO_LARGE_TO_KEEP = `too large to keep (over ${formatSize(MAX_KEPT_BYTES)} or 100,000 entries) or unreadable`;

export async function transact(operations: readonly Operation[], summary: Summary, task: Task): Promise<Receipt> {
  let failure: unknown;
  for (const method of METHODS) {
    try {
      return await new Transaction(operations, task, method).run(summary);
    } catch (error) {
      if (errorCode(error) !== "EXDEV") {
        throw error;
      }
      failure = error;
    }
  }
  throw failure;
}

class Transaction {
  private readonly task: Task;
  private readonly staging: Staging;
  private readonly intent: Intent;
  private readonly done: Action[] = [];

  constructor(operations: readonly Operation[], task: Task, method: Method) {
    this.task = task;
    this.staging = new Staging(operations, task, method);
    const { id, actions, home, isKeepable } = this.staging;
    const marker = actions.length > 1 ? this.staging.temporaryIn(home) : undefined;
    this.intent = { id, actions, marker, draft: isKeepable ? draftPath(id) : undefined };
  }

  async run(summary: Summary): Promise<Receipt> {
    const intentFiles = saveIntent(this.intent);
    let isDrafted = false;
    try {
      await this.staging.build();
      isDrafted = await this.draft(summary);
      if (this.task.signal.aborted) {
        throw cancellation();
      }
      await this.switchOver();
    } catch (error) {
      await this.abandon(error, intentFiles);
      throw error;
    }
    // The change is made, so nothing from here on may be reported as its failure.
    const { draft } = this.intent;
    const changeId = isDrafted && draft ? await publish(draft).catch(() => undefined) : undefined;
    const { notes, isKeepable } = this.staging;
    if (changeId === undefined) {
      const why = isKeepable ? `the journal in ${stateFolder()} cannot be written` : `it is ${TOO_LARGE_TO_KEEP}`;
      notes.push(`Note: there is no undo for this change, because ${why}.`);
    }
    await this.tidy(intentFiles).catch((error) => {
      notes.push(`Note: a temporary .scanwright file could not be removed yet: ${errorMessage(error)}.`);
    });
    for (const path of this.staging.emptied) {
      succeeds(() => disk.removeEmptyFolder(path));
    }
    return { changeId, notes };
  }

  /** A journal that cannot be written does not stop the change. */
  private async draft(summary: Summary): Promise<boolean> {
    const { draft } = this.intent;
    if (!draft) {
      return false;
    }
    const isWritten = succeeds(() => writeDraft(draft, summary, this.staging.steps, this.staging.kept));
    if (!isWritten) {
      await disk.remove(draft).catch(() => {});
    }
    return isWritten;
  }

  private async switchOver(): Promise<void> {
    const { marker, actions } = this.intent;
    if (marker) {
      const digests = Buffer.from(JSON.stringify(this.staging.digests));
      writeNewFile(marker, [digests], { mode: PRIVATE_FILE, isSynced: true });
      syncFoldersOf(actions);
    }
    for (const action of actions) {
      await this.perform(action);
    }
    syncFoldersOf(actions);
    if (marker) {
      await disk.remove(marker);
      syncFolder(dirname(marker));
    }
  }

  /** Other programs know nothing of the lock, so each path is checked as close to its rename as can be. */
  private async perform(action: Action): Promise<void> {
    const expected = this.staging.expected.get(action);
    if (expected instanceof Uint8Array) {
      requireContent(action.path, expected);
    } else if (action.kind !== "set-aside" && entryAt(action.path) && !changesOnlyCase(action)) {
      throw new StalePath(action.path);
    }
    if (action.kind === "folder") {
      disk.makeFolder(action.path);
    } else if (action.kind === "set-aside") {
      await disk.rename(action.path, action.aside);
    } else {
      await disk.rename(action.kind === "place" ? action.staged : action.from, action.path);
    }
    this.done.push(action);
    if (action.kind === "set-aside" && (await survey(action.aside, unboundedTask())).stamp !== expected) {
      throw new StalePath(action.path);
    }
  }

  private async abandon(cause: unknown, intentFiles: readonly string[]): Promise<void> {
    let spared: string[];
    try {
      spared = await rollBack(this.intent, this.done, this.staging.digests);
    } catch (error) {
      const what = `The change failed (${errorMessage(cause)}), and so did taking it back (${errorMessage(error)}).`;
      throw new Failure("disk", what, "It may be half made. Remove the cause; the next call then rolls it back.");
    }
    await this.tidy(intentFiles).catch(() => {});
    if (spared.length > 0) {
      const what = `The change failed (${errorMessage(cause)}) and was taken back. ${spared.join(" ")}`;
      throw new Failure("conflict", what, "Look at those files before you retry.");
    }
  }

  /** The note of intent stays if this fails, so that the next call tries again. */
  private async tidy(intentFiles: readonly string[]): Promise<void> {
    await removeTraces(this.intent);
    await dropIntent(intentFiles);
  }
}

function changesOnlyCase(action: Action): boolean {
  return action.kind === "move" && isSameEntry(action.from, action.path);
}

/** Whether two spellings name one entry of a file system that ignores case. */
export function isSameEntry(left: string, right: string): boolean {
  const [one, other] = [entryAt(left), entryAt(right)];
  const hasOneName = one?.isDirectory() || one?.nlink === 1;
  return left.toLowerCase() === right.toLowerCase() && hasOneName && one?.ino === other?.ino;
}
