import { expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Language } from "#languages/language";
import { LANGUAGES } from "#languages/registry";

const PAGE = join(import.meta.dir, "../../docs/languages.md");
const TABLE = /^\| Language +\| Extensions .*\n(?:\|.*\n)*/m;

function code(names: readonly string[] = []) {
  return names.map((name) => `\`${name}\``).join(" ");
}

function cells({ name, extensions, fileNames, interpreters, resolution }: Language) {
  return [name, code(extensions), code(fileNames), code(interpreters), resolution ? "yes" : "no"];
}

/** Laid out as the formatter would do it. */
function tableOf(header: string[], rows: string[][]) {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]!.length)));
  const line = (row: string[]) => `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |\n`;
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("");
}

test("the table in docs/languages.md matches the registry (UPDATE_GOLDEN=1 rewrites it)", () => {
  const table = tableOf(["Language", "Extensions", "File names", "`#!` programs", "Call graph"], LANGUAGES.map(cells));
  if (process.env.UPDATE_GOLDEN) {
    writeFileSync(
      PAGE,
      readFileSync(PAGE, "utf8").replace(TABLE, () => table),
    );
  }
  expect(TABLE.exec(readFileSync(PAGE, "utf8"))?.[0]).toBe(table);
});

test("no two languages claim the same id, extension, file name or program", () => {
  for (const key of ["id", "extensions", "fileNames", "interpreters"] as const) {
    const claims = LANGUAGES.flatMap((language) => language[key] ?? []);
    expect(claims).toEqual([...new Set(claims)]);
  }
});
