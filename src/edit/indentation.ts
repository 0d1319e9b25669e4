/** Measures indentation, and carries text over from one style of it to another. */

const TAB_COLUMNS = 4;
/** Enough of a file to show its style. */
const SAMPLE_LENGTH = 200_000;
/** A step that a file takes less often than this share of its usual one is foreign to it. */
const FOREIGN_SHARE = 0.1;

/** One level of indentation as the new text has it, and as the file has it. */
export interface Conversion {
  from: string;
  to: string;
}

export function indentOf(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}

export function isBlank(line: string): boolean {
  return line.trim() === "";
}

export function widthOf(indent: string, tabColumns = TAB_COLUMNS): number {
  return indent.replaceAll("\t", " ".repeat(tabColumns)).length;
}

/** How often each step inward occurs. A single space is alignment, as in a block comment. */
function stepCounts(lines: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  let previous: string | undefined;
  for (const line of lines.filter((other) => !isBlank(other))) {
    const indent = indentOf(line);
    const added = previous !== undefined && indent.startsWith(previous) ? indent.slice(previous.length) : "";
    const step = added.startsWith("\t") ? "\t" : added;
    if (step !== "" && step !== " ") {
      counts.set(step, (counts.get(step) ?? 0) + 1);
    }
    previous = indent;
  }
  return counts;
}

function mostCommon(counts: ReadonlyMap<string, number>): string | undefined {
  return [...counts].sort(([left, lefts], [right, rights]) => rights - lefts || left.length - right.length)[0]?.[0];
}

export function stepOf(lines: readonly string[]): string | undefined {
  return mostCommon(stepCounts(lines));
}

export function stepOfFile(text: string): string | undefined {
  return stepOf(text.slice(0, SAMPLE_LENGTH).split("\n"));
}

/**
 * Nothing unless new lines are indented in a way that is foreign both to the lines that they replace and to the file.
 * Without `rescalesSpaces`, only tabs and spaces are exchanged.
 */
export function conversionFor(
  added: readonly string[],
  replaced: readonly string[],
  fileText: string,
  rescalesSpaces: boolean,
): Conversion | undefined {
  const from = stepOf(added);
  const nearby = stepCounts(replaced);
  if (from === undefined || nearby.has(from)) {
    return undefined;
  }
  const usual = stepCounts(fileText.slice(0, SAMPLE_LENGTH).split("\n"));
  const hasTabHere = indentOf(replaced[0] ?? "").startsWith("\t");
  const to = hasTabHere ? "\t" : mostCommon(usual);
  if (to === undefined || to === from) {
    return undefined;
  }
  const isForeign = hasTabHere || (usual.get(from) ?? 0) < (usual.get(to) ?? 0) * FOREIGN_SHARE;
  const isLevel = (step: string): boolean => step.length === 2 || step.length === TAB_COLUMNS;
  const mayConvert = from === "\t" || to === "\t" || (rescalesSpaces && isLevel(from) && isLevel(to));
  return isForeign && mayConvert ? { from, to } : undefined;
}

/** The indentation that stands to `target` as `indent` stands to `base`. */
export function shifted(indent: string, base: string, target: string, conversion: Conversion | undefined): string {
  if (!conversion && indent.startsWith(base)) {
    return target + indent.slice(base.length);
  }
  const styleOf = (sample: string): string => (sample.includes("\t") ? "\t" : " ".repeat(TAB_COLUMNS));
  const { from, to } = conversion ?? { from: styleOf(base), to: styleOf(target) };
  const columns = widthOf(from);
  const distance = widthOf(indent, columns) - widthOf(base, columns);
  const levels = Math.floor(Math.abs(distance) / columns);
  const change = to.repeat(levels) + " ".repeat(Math.abs(distance) % columns);
  return distance >= 0 ? target + change : target.slice(0, Math.max(0, target.length - change.length));
}
