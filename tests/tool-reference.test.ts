/** Generates docs/tools.md from the tool table, and fails when the two differ. */

import { test } from "bun:test";
import { inputSchema, type PlainSchema } from "#tools/schema";
import { TOOLS } from "#tools/table";
import type { Tool } from "#tools/tool";
import { expectGolden } from "./support/golden.ts";

const OPENING = `# Tools

<!-- Generated from the tool table: UPDATE_GOLDEN=1 npx bun test tests/tool-reference.test.ts -->

Each tool can be called by an MCP client, or as \`scanwright call TOOL --name value\`.

- A result is one text block. With \`output_format="json"\` that block is one JSON document.
- A failure sets \`isError\`, names the cause and the next step, and has changed nothing.
- Paths are relative to the workspace. Lines count from 1, and a range includes both ends.
- A boolean is false unless its default is stated. \`null\` means absent, and an unknown parameter is an error.
- An additive tool changes something but never destroys what a user wrote. A destructive one can.`;

/** Keeps Markdown from reading a description's globs and regexes as markup. */
const literal = (text: string) => text.replace(/[\\|*<[$]/g, "\\$&");

/** Padded as the formatter pads tables, so that it leaves the page as it is. */
function table(headings: string[], rows: string[][]) {
  const widths = headings.map((_, column) => Math.max(...[headings, ...rows].map((cells) => cells[column]!.length)));
  const line = (cells: string[]) => `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`;
  return [headings, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

function typeOf({ type, items, enum: choices }: PlainSchema): string {
  return items ? `list of ${typeOf(items)}s` : (choices?.map((choice) => `\`${choice}\``).join(", ") ?? type);
}

function parameterRows({ properties = {}, required = [] }: PlainSchema, prefix = ""): string[][] {
  return Object.entries(properties).flatMap(([name, schema]) => [
    [
      `\`${prefix}${name}\``,
      typeOf(schema) + (required.includes(name) ? ", required" : ""),
      literal(schema.description ?? ""),
    ],
    ...parameterRows(schema.items ?? schema, `${prefix}${name}${schema.items ? "[]" : ""}.`),
  ]);
}

function section(tool: Tool) {
  const rows = parameterRows(inputSchema(tool));
  const parameters = rows.length > 0 ? table(["Parameter", "Type", "Meaning"], rows) : "No parameters.";
  return [`## ${tool.name}`, literal(tool.description), parameters].join("\n\n");
}

function index() {
  return ["Read-only", "Additive", "Destructive"].map((effect) => {
    const tools = TOOLS.filter((tool) => tool.effect === effect.toLowerCase());
    return `**${effect}:** ${tools.map(({ name }) => `[\`${name}\`](#${name})`).join(", ")}`;
  });
}

test("docs/tools.md describes the tool table as it is", () => {
  expectGolden("../../docs/tools.md", [OPENING, ...index(), ...TOOLS.map(section)].join("\n\n"));
});
