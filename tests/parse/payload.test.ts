import { expect, test } from "bun:test";
import type { FileFacts } from "#core/model";
import { fromPayload, toPayload } from "#parse/payload";
import { factsOf } from "../support/facts.ts";

async function roundTrip(path: string, text: string) {
  const facts = await factsOf(path, text, { withDetail: false });
  return { facts, back: fromPayload(toPayload(facts)) as FileFacts };
}

const registers = (count: number) => Array.from({ length: count }, (_, n) => `#define REG_${n} ${n}\n`).join("");

test("a header of nothing but macros comes back with every symbol", async () => {
  const { facts, back } = await roundTrip("regs.h", registers(150));
  expect(back.macroTable).toHaveLength(150);
  expect(back.symbols).toEqual(facts.symbols);
});

test("one function keeps a header from being a table", async () => {
  const { back } = await roundTrip("regs.h", `${registers(150)}static int reset(void) { return 0; }\n`);
  expect(back.macroTable).toBeUndefined();
});

test.each([10, 32_766, 32_767, 70_000])("a reference after %d lines keeps its line", async (lines) => {
  const { facts, back } = await roundTrip("long.py", `def f(): pass${"\n".repeat(lines)}f()\n`);
  expect([...back.links!.references]).toContain(lines + 1);
  expect([...back.links!.references]).toEqual([...facts.links!.references]);
});
