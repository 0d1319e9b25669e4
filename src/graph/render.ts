/** References as text and as JSON. */

import { ReferenceKind } from "#core/links";
import { clip, numberedLine, plural } from "#core/wording";
import type { Found } from "./references.ts";
import type { Definition, Unit } from "./unit.ts";

const MAX_LINE_LENGTH = 140;

const KIND_NAMES: Record<ReferenceKind, string> = {
  [ReferenceKind.Call]: "call",
  [ReferenceKind.Extends]: "extends",
  [ReferenceKind.Use]: "use",
  [ReferenceKind.Import]: "import",
};

export interface Printing {
  display(file: string): string;
  lineOf(unit: Unit, line: number): string;
}

export function definitionJson({ unit, symbol }: Definition): Record<string, unknown> {
  return { file: unit.file, line: symbol.nameLine, name: symbol.name };
}

export function referenceJson({
  unit,
  line,
  from,
  kind,
  isResolved,
  isTest,
  depth,
  target,
}: Found): Record<string, unknown> {
  return {
    file: unit.file,
    line,
    enclosing: unit.definition(from)?.qualifiedName,
    kind: KIND_NAMES[kind],
    confidence: isResolved ? "resolved" : "possible",
    test: isTest || undefined,
    depth: depth > 1 ? depth : undefined,
    target: target && definitionJson(target),
  };
}

/** `14 resolved (5 imports, 3 in tests), 2 possible`. Imports are told apart, lest they be taken for calls. */
export function tally(results: readonly Found[]): string {
  const part = (isResolved: boolean): string => {
    const some = results.filter((result) => result.isResolved === isResolved);
    const imports = some.filter((result) => result.kind === ReferenceKind.Import).length;
    const tests = some.filter((result) => result.isTest).length;
    const notes = [imports > 0 && plural(imports, "import"), tests > 0 && `${tests} in tests`].filter(Boolean);
    return `${some.length} ${isResolved ? "resolved" : "possible"}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
  };
  return `${part(true)}, ${part(false)}`;
}

function sectionOf({ isResolved, depth, kind, isTest }: Found, hasCalls: boolean): string {
  const distance = depth > 1 ? ` at depth ${depth}` : "";
  const others = kind === ReferenceKind.Import ? "imports" : "other uses";
  const what = hasCalls && (kind === ReferenceKind.Use || kind === ReferenceKind.Import) ? ` ${others}` : "";
  return `${isResolved ? "Resolved" : "Possible"}${what}${distance}${isTest ? ", in tests" : ""}:`;
}

/** Each reference with its enclosing symbol and its line, under its file. Imports need no quotation. */
export function referenceLines(results: readonly Found[], printing: Printing, quotesImports: boolean): string[] {
  const lines: string[] = [];
  let section = "";
  let file = "";
  for (const result of results) {
    const { unit, line, from, kind } = result;
    if (section !== sectionOf(result, !quotesImports)) {
      section = sectionOf(result, !quotesImports);
      file = "";
      lines.push(section);
    }
    if (kind === ReferenceKind.Import && !quotesImports) {
      lines.push(`${printing.display(unit.file)}:${line}`);
      continue;
    }
    if (file !== unit.file) {
      file = unit.file;
      lines.push(printing.display(file));
    }
    const enclosing = unit.definition(from)?.qualifiedName;
    const quotation = numberedLine(line, clip(printing.lineOf(unit, line).trim(), MAX_LINE_LENGTH));
    lines.push(`  ${enclosing ? `${enclosing} ` : ""}${quotation}`);
  }
  return lines;
}

/** Each callee once, with where it is defined and the lines that call it. */
export function calleeLines(results: readonly Found[], printing: Printing): string[] {
  return [...Map.groupBy(results, (result) => sectionOf({ ...result, isTest: false }, false))].flatMap(
    ([section, inSection]) => [
      section,
      ...[...Map.groupBy(inSection, (result) => result.target as Definition)].map(([callee, calls]) => {
        const callers = [...new Set(calls.map(({ unit, from }) => unit.definition(from)?.qualifiedName))].join(", ");
        const origin = calls[0]?.depth === 1 ? `line ${calls.map(({ line }) => line).join(", ")}` : callers;
        return `  ${callee.qualifiedName} ${printing.display(callee.unit.file)}:${callee.symbol.nameLine} (from ${origin})`;
      }),
    ],
  );
}
