/** After a match that ignored indentation, gives the new text the indentation that the file has there. */

import { differences } from "#text/edits";
import { conversionFor, indentOf, isBlank, shifted, stepOf } from "./indentation.ts";

/** A line of `old_string`: how the caller indented it, and how the file does. */
interface Pair {
  given: string;
  actual: string;
}

/** `matched` is the file's text for `oldString`, line for line. */
export function refit(newString: string, oldString: string, matched: string, fileText: string): string {
  const [added, given, actual] = [newString.split("\n"), oldString.split("\n"), matched.split("\n")];
  const pairs = given.map((line, index) =>
    isBlank(line) ? undefined : { given: indentOf(line), actual: indentOf(actual[index] ?? "") },
  );
  const firstByIndent = new Map<string, Pair>();
  for (const pair of pairs.filter((other) => other !== undefined)) {
    firstByIndent.getOrInsert(pair.given, pair);
  }
  const [from, to] = [stepOf(given), stepOf(actual)];
  const shown = from && to ? { from, to } : undefined;
  const conversion = shown ?? conversionFor(added, actual, fileText, true);
  const counterparts = alignment(given, added);
  let nearest = pairs.find((pair) => pair !== undefined);
  const refitted = added.map((line, index) => {
    nearest = pairs[counterparts[index] ?? 0] ?? nearest;
    if (isBlank(line) || !nearest) {
      return line;
    }
    const indent = indentOf(line);
    const pair = nearest.given === indent ? nearest : (firstByIndent.get(indent) ?? nearest);
    return shifted(indent, pair.given, pair.actual, conversion) + line.slice(indent.length);
  });
  return refitted.join("\n");
}

/** For each new line, the old line that it repeats, replaces or follows. */
function alignment(before: readonly string[], after: readonly string[]): number[] {
  const trimmed = (lines: readonly string[]): string[] => lines.map((line) => line.trim());
  const end = { oldStart: before.length, oldEnd: before.length, newStart: after.length, newEnd: after.length };
  const counterparts: number[] = [];
  for (const { oldStart, oldEnd, newStart, newEnd } of [...differences(trimmed(before), trimmed(after)), end]) {
    for (let line = counterparts.length; line < newEnd; line++) {
      counterparts.push(Math.max(0, Math.min(oldStart + line - newStart, oldEnd - 1)));
    }
  }
  return counterparts;
}
