import { expect, test } from "bun:test";
import { unboundedTask } from "#core/task";
import { sizesOf } from "#preview/sizes";
import { services, temporaryFolder } from "../support/project.ts";

const texts = Object.fromEntries(Array.from({ length: 1200 }, (_, n) => [`notes/${n}.po`, "x".repeat(n)]));
const expected = new Map([...Object.entries(texts).map(([file, text]) => [file, text.length] as const), ["gone", 0]]);

test("a large folder's sizes belong to their files", async () => {
  const sizes = await sizesOf(services.pool, temporaryFolder(texts), [...expected.keys()], unboundedTask());
  expect(sizes).toEqual(expected);
});

test("the sizes are whole though the worker's time is up", async () => {
  const late = { ...unboundedTask(), deadline: 0 };
  expect(await sizesOf(services.pool, temporaryFolder(texts), [...expected.keys()], late)).toEqual(expected);
});
