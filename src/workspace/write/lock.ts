/**
 * Lets one of a user's processes write at a time. The lock is an open SQLite transaction on an empty database,
 * because the system releases that when its process dies, on every platform.
 */

import type { Database } from "bun:sqlite";
import { chmodSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { errorCode, Failure, succeeds } from "#core/errors";
import { cancellation, type Task } from "#core/task";
import { PRIVATE_FILE } from "./disk.ts";
import { privateFolder, storageBases } from "./stored.ts";

const MAX_POLL_MILLISECONDS = 8;

export class WriteLock {
  private readonly held: Database[] = [];

  /** Locks in both storage folders, so that processes exclude each other if they share either. */
  static async acquire(task: Task): Promise<WriteLock> {
    const lock = new WriteLock();
    try {
      for (const base of storageBases()) {
        const folder = privateFolder(base);
        const database = folder && (await waitFor(join(folder, "write.lock"), task));
        if (database) {
          lock.held.push(database);
        }
      }
    } catch (error) {
      lock.release();
      throw error;
    }
    return lock;
  }

  /** False when neither folder could be used. */
  get isHeld(): boolean {
    return this.held.length > 0;
  }

  release(): void {
    for (const database of this.held.splice(0)) {
      database.close();
    }
  }
}

async function waitFor(file: string, task: Task): Promise<Database | undefined> {
  for (let outcome = attempt(file); ; outcome = attempt(file)) {
    if (outcome !== "busy") {
      return outcome;
    }
    if (task.signal.aborted) {
      throw cancellation();
    }
    if (performance.now() > task.deadline) {
      throw new Failure("conflict", "Another Scanwright process is in the middle of a long change.", "Call again.");
    }
    await Bun.sleep(1 + Math.random() * MAX_POLL_MILLISECONDS);
  }
}

function attempt(file: string): Database | "busy" | undefined {
  const sqlite = require("bun:sqlite") as typeof import("bun:sqlite");
  let database: Database | undefined;
  try {
    database = new sqlite.Database(file);
    database.run("PRAGMA journal_mode = MEMORY");
    database.run("BEGIN IMMEDIATE");
    succeeds(() => chmodSync(file, PRIVATE_FILE));
    return database;
  } catch (error) {
    database?.close();
    const code = errorCode(error);
    if (code === undefined) {
      throw error;
    }
    // The file holds nothing, so one that was scribbled on is emptied. Replacing it would split the lock in two.
    const isRepaired = /NOTADB|CORRUPT/.test(code) && succeeds(() => truncateSync(file));
    return isRepaired || code.startsWith("SQLITE_BUSY") ? "busy" : undefined;
  }
}
