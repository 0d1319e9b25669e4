/**
 * A disposable store of bytes by key, shared by all of a user's processes.
 *
 * Nothing here may fail a call. Whatever goes wrong (a corrupt, locked, full or read-only file) is a miss or a lost
 * write, and every value is checked against a hash before it is believed.
 */

import type { Database } from "bun:sqlite";
import { closeSync, mkdirSync, openSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { errorCode } from "#core/errors";

const MAX_CACHE_BYTES = 1024 * 1024 * 1024;
const MAX_PENDING_BYTES = 24 * 1024 * 1024;
/** Writing waits this long, so that it never delays the reply whose work it keeps. */
const WRITE_DELAY_MILLISECONDS = 1000;
const BUSY_MILLISECONDS = 200;
const DAY_MILLISECONDS = 86_400_000;
/** Enough for the largest trees to fit, and hardly slower than writing the bytes that it saves. */
const COMPRESSION_LEVEL = 1;

const SET_UP = `
  PRAGMA busy_timeout = ${BUSY_MILLISECONDS};
  PRAGMA page_size = 16384;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = OFF;
  CREATE TABLE IF NOT EXISTS blobs (key TEXT PRIMARY KEY, day INTEGER, checksum INTEGER, value BLOB);`;

interface Row {
  day: number;
  checksum: number;
  value: Uint8Array;
}

/** It names the encoding, so that a row of a build with another one is a miss. */
function checksumOf(key: string, value: Uint8Array): number {
  return Number(BigInt.asUintN(48, Bun.hash.xxHash3(value) ^ Bun.hash.xxHash3(`zstd ${key}`)));
}

function today(): number {
  return Math.floor(Date.now() / DAY_MILLISECONDS);
}

export class BlobCache {
  private readonly path: string;
  private readonly maxBytes: number;
  private readonly pending = new Map<string, Uint8Array>();
  private readonly promised = new Map<string, () => Uint8Array>();
  private readonly touched: string[] = [];
  private pendingBytes = 0;
  private database: Database | undefined;
  private wasEmpty: boolean | undefined;
  private retryAt = 0;
  private timer: Timer | undefined;

  constructor(path: string, maxBytes = MAX_CACHE_BYTES) {
    this.path = path;
    this.maxBytes = maxBytes;
  }

  /** Whether it held nothing when first asked, and this process has added nothing. */
  get isEmpty(): boolean {
    this.wasEmpty ??= this.attempt((database) => database.query("SELECT 1 FROM blobs LIMIT 1").get()) === null;
    return this.wasEmpty;
  }

  get(key: string): Uint8Array | undefined {
    const row = this.attempt((database) =>
      database.query<Row, [string]>("SELECT day, checksum, value FROM blobs WHERE key = ?").get(key),
    );
    if (!(row?.value instanceof Uint8Array) || row.checksum !== checksumOf(key, row.value)) {
      return this.pending.get(key);
    }
    if (row.day !== today()) {
      this.touched.push(key);
    }
    return Bun.zstdDecompressSync(row.value);
  }

  set(key: string, value: Uint8Array): void {
    this.wasEmpty = false;
    this.pending.set(key, value);
    this.pendingBytes += value.length;
    if (this.pendingBytes > MAX_PENDING_BYTES) {
      this.flush();
    } else {
      this.writeWhenQuiet();
    }
  }

  /** For a value that takes time to make. It is made only once the calls have paused. */
  setLater(key: string, make: () => Uint8Array): void {
    this.promised.set(key, make);
    this.writeWhenQuiet();
  }

  close(): void {
    clearTimeout(this.timer);
    this.writeAll();
    this.disconnect();
  }

  private writeWhenQuiet(): void {
    this.timer = this.timer?.refresh() ?? setTimeout(() => this.writeAll(), WRITE_DELAY_MILLISECONDS).unref();
  }

  private writeAll(): void {
    for (const [key, make] of this.promised) {
      this.pending.set(key, make());
    }
    this.promised.clear();
    this.flush();
  }

  private flush(): void {
    const write = (database: Database): void => {
      for (const key of this.touched) {
        database.query("UPDATE blobs SET day = ? WHERE key = ?").run(today(), key);
      }
      for (const [key, value] of this.pending) {
        const compressed = Bun.zstdCompressSync(value, { level: COMPRESSION_LEVEL });
        database
          .query("INSERT OR REPLACE INTO blobs VALUES (?, ?, ?, ?)")
          .run(key, today(), checksumOf(key, compressed), compressed);
      }
      this.evict(database);
    };
    if (this.pending.size + this.touched.length > 0) {
      this.attempt((database) => database.transaction(write).immediate(database));
    }
    this.pending.clear();
    this.touched.length = 0;
    this.pendingBytes = 0;
  }

  /** Freed pages are used again, so the file stops growing without ever being rewritten. */
  private evict(database: Database): void {
    const size =
      "SELECT (page_count - freelist_count) * page_size AS bytes FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    const oldest = "SELECT rowid FROM blobs ORDER BY day, rowid LIMIT (SELECT count(*) / 4 + 1 FROM blobs)";
    let isOver = true;
    while (isOver) {
      const bytes = database.query<{ bytes: number }, []>(size).get()?.bytes ?? 0;
      isOver = bytes > this.maxBytes && database.run(`DELETE FROM blobs WHERE rowid IN (${oldest})`).changes > 0;
    }
  }

  private attempt<Result>(work: (database: Database) => Result): Result | undefined {
    if (performance.now() < this.retryAt) {
      return undefined;
    }
    try {
      this.database ??= this.open();
      return work(this.database);
    } catch (error) {
      this.disconnect();
      // Otherwise a locked file would cost its time-out for every key.
      this.retryAt = performance.now() + WRITE_DELAY_MILLISECONDS * 10;
      if (/^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error) ?? "")) {
        this.discard();
      }
      return undefined;
    }
  }

  private open(): Database {
    const { Database } = require("bun:sqlite") as typeof import("bun:sqlite");
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    // SQLite gives its side files the mode of this one.
    closeSync(openSync(this.path, "a", 0o600));
    this.database = new Database(this.path);
    this.database.run(SET_UP);
    return this.database;
  }

  private disconnect(): void {
    this.database?.close();
    this.database = undefined;
  }

  private discard(): void {
    try {
      for (const suffix of ["", "-wal", "-shm"]) {
        rmSync(this.path + suffix, { force: true });
      }
      this.retryAt = performance.now() + BUSY_MILLISECONDS;
    } catch {
      // A file that cannot be removed only goes on missing.
    }
  }
}
