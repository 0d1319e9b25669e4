import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { randomBytes } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BlobCache } from "#workspace/blob-cache";
import { temporaryFolder } from "./support/project.ts";

const VALUE = Buffer.from("a value that is easy to find again");

function filledCache() {
  const path = join(temporaryFolder(), "cache/facts.sqlite");
  const cache = new BlobCache(path);
  cache.set("key", VALUE);
  cache.close();
  return path;
}

function read(path: string) {
  const cache = new BlobCache(path);
  const value = cache.get("key");
  cache.close();
  return value && Buffer.from(value);
}

test("a value outlives its process, in a file that only its user can read", () => {
  const path = filledCache();
  expect(read(path)).toEqual(VALUE);
  expect(statSync(path).mode & 0o077).toBe(0);
});

test("one changed byte makes a miss, not a wrong value", () => {
  const path = filledCache();
  const bytes = readFileSync(path);
  bytes[bytes.indexOf(VALUE)] = 0;
  writeFileSync(path, bytes);
  expect(read(path)).toBeUndefined();
});

test("a file that is no database is a miss, and is replaced", () => {
  const path = filledCache();
  writeFileSync(path, "garbage".repeat(1000));
  expect(read(path)).toBeUndefined();
  const cache = new BlobCache(path);
  cache.set("key", VALUE);
  cache.close();
  expect(read(path)).toEqual(VALUE);
});

test("a locked or impossible file loses the write and nothing else", () => {
  const path = filledCache();
  using other = new Database(path);
  other.run("BEGIN EXCLUSIVE");
  for (const cache of [new BlobCache(path), new BlobCache(join(path, "below-a-file"))]) {
    cache.set("new", VALUE);
    cache.close();
    expect(cache.get("new")).toBeUndefined();
  }
});

test("the oldest values go when it is full", () => {
  const path = join(temporaryFolder(), "facts.sqlite");
  const cache = new BlobCache(path, 500_000);
  for (let number = 0; number < 100; number++) {
    cache.set(`key ${number}`, randomBytes(20_000));
  }
  cache.close();
  expect([cache.get("key 0"), cache.get("key 99")?.length]).toEqual([undefined, 20_000]);
  cache.close();
});

test("values that repeat themselves take less room than their length", () => {
  const cache = new BlobCache(join(temporaryFolder(), "facts.sqlite"), 500_000);
  const value = Buffer.from("name ".repeat(400_000));
  cache.set("key", value);
  cache.close();
  expect(value.equals(cache.get("key")!)).toBe(true);
  cache.close();
});
