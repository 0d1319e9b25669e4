import { expect, test } from "bun:test";
import { z } from "zod";
import { parseArguments } from "#tools/arguments";
import { inputSchema } from "#tools/schema";
import { defineTool } from "#tools/tool";

const tool = defineTool({
  name: "sample",
  description: "",
  effect: "read-only",
  parameters: {
    text: z.string().describe("Text"),
    count: z.int().default(3).describe("Count"),
    flag: z.boolean().optional().describe("Flag"),
    names: z.array(z.string()).optional().describe("Names"),
  },
  run: async () => "",
});

test("strings are read by the declared type, and a string field is never parsed", () => {
  const parsed = parseArguments(tool, { text: "[1]", count: "5", flag: "false", names: '["a"]' });
  expect(parsed).toEqual({ text: "[1]", count: 5, flag: false, names: ["a"] });
});

test("null means absent", () => {
  expect(parseArguments(tool, { text: "a", count: null })).toEqual({ text: "a", count: 3 });
  expect(() => parseArguments(tool, { text: null })).toThrow("text: it is required");
});

test("an unknown argument lists the valid ones", () => {
  expect(() => parseArguments(tool, { text: "a", constructor: 1 })).toThrow(
    "Valid arguments: text, count, flag, names.",
  );
});

test("the schema uses only the portable subset", () => {
  expect(inputSchema(tool)).toEqual({
    type: "object",
    required: ["text"],
    properties: {
      text: { type: "string", description: "Text" },
      count: { type: "integer", description: "Count (default 3)" },
      flag: { type: "boolean", description: "Flag" },
      names: { type: "array", items: { type: "string" }, description: "Names" },
    },
  });
});
