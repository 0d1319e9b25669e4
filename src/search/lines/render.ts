/** Prints matching lines under their files. */

import { fitText } from "#core/paging";
import { numberedLine, plural } from "#core/wording";
import type { LineAnswer, MatchingFile } from "./search-lines.ts";

export interface LinesView {
  answer: LineAnswer;
  display(file: string): string;
  context: number;
  /** How many matches come before the page, and how many of those the workers already passed over. */
  offset: number;
  skipped: number;
  maxResults: number;
  closing: readonly string[];
}

interface Match {
  hits: MatchingFile;
  line: number;
}

export function renderLines(view: LinesView, budget: number): string {
  const { answer, offset } = view;
  const listed = answer.files.flatMap((hits) => hits.lines.map((line): Match => ({ hits, line })));
  const page = listed.slice(offset - view.skipped).slice(0, view.maxResults);
  return fitText(page.length, budget, (count) => {
    const byFile = Map.groupBy(page.slice(0, count), ({ hits }) => hits);
    const blocks = [...byFile].flatMap(([hits, matches]) => [
      view.display(hits.file),
      ...quote(hits, matches, view.context),
    ]);
    return [...blocks, summary(view, count), ...view.closing].join("\n");
  });
}

/** Where there is context, `>` marks the matches. */
function quote(hits: MatchingFile, matches: readonly Match[], context: number): string[] {
  const matching = new Set(hits.lines);
  const hasMarks = context > 0 || hits.ends !== undefined;
  const quoted: string[] = [];
  let next = 1;
  for (const match of matches) {
    const last = (hits.ends?.get(match.line) ?? match.line) + context;
    for (next = Math.max(next, match.line - context); next <= last && hits.texts.has(next); next++) {
      const mark = matching.has(next) ? "> " : "  ";
      quoted.push((hasMarks ? mark : "") + numberedLine(next, hits.texts.get(next) ?? ""));
    }
  }
  return quoted;
}

function summary({ answer, offset }: LinesView, shown: number): string {
  const total = answer.files.reduce((sum, { count }) => sum + count, 0);
  const where = answer.files.length > 1 ? ` in ${answer.files.length} files` : "";
  const all = plural(total, "matching line") + where;
  const end = offset + shown;
  if (shown === 0) {
    return `Nothing at offset=${offset}: there are ${all}.`;
  }
  if (answer.hasStoppedEarly) {
    return `Showing matches ${offset + 1}-${end}; there are more. Continue with offset=${end}, or narrow the search.`;
  }
  if (end < total) {
    return `Showing ${offset + 1}-${end} of ${all}. Continue with offset=${end}.`;
  }
  return offset > 0 ? `Showing ${offset + 1}-${end} of ${all}.` : `${all}.`;
}
