/** Plans the deletion of a symbol, with its doc comment, one separator and the blank lines that would pile up. */

import { Failure } from "#core/errors";
import type { TextEdit } from "#text/edits";
import { removeLines } from "../by-line.ts";
import { isBlank } from "../indentation.ts";
import type { Site } from "./site.ts";

export function removeSymbol(site: Site): TextEdit[] {
  const { symbol, text, lines, docStart, separatorAfter, commaBefore, twins } = site;
  if (twins.length > 0) {
    const cause = `One declaration makes both ${symbol.name} and ${twins.map(({ name }) => name).join(", ")}.`;
    throw new Failure("ambiguous", cause, "Replace it with a declaration of those that stay.");
  }
  // The last item of a list gives up the comma before it, and leaves whatever ends the list.
  const isLastItem = commaBefore !== undefined && text[separatorAfter ?? -1] !== ",";
  const separator = isLastItem ? commaBefore : separatorAfter;
  const firstLine = lines.lineAt(docStart);
  const firstLineStart = lines.startOf(firstLine);
  const start = isLastItem && commaBefore >= firstLineStart ? commaBefore : docStart;
  const keepsEnder = isLastItem && separatorAfter !== undefined;
  let main: TextEdit;
  if (isBlank(text.slice(firstLineStart, start)) && site.closesLine && !keepsEnder) {
    main = wholeLines(site, firstLine);
  } else if (keepsEnder && isBlank(text.slice(commaBefore + 1, docStart))) {
    main = { start: commaBefore, end: symbol.end, text: "" };
  } else {
    const takesSeparator = !isLastItem && separatorAfter !== undefined && separatorAfter < site.lineEnd;
    main = partOfLine(site, start, takesSeparator ? separatorAfter + 1 : symbol.end);
  }
  if (separator === undefined || (main.start <= separator && separator < main.end)) {
    return [main];
  }
  return [main, { start: separator, end: separator + 1, text: "" }].sort((left, right) => left.start - right.start);
}

function wholeLines(site: Site, firstLine: number): TextEdit {
  const { lines, symbol, previous, next } = site;
  const above = site.blankLines(firstLine - 1, -1);
  const below = site.blankLines(symbol.endLine + 1, 1);
  const isAtTop = firstLine - above === 1;
  const isAtEnd = symbol.endLine + below === lines.count;
  // The gap that stays is the one toward the edge of the parent, or else the wider.
  const isBetween = site.isTopLevel || (previous !== undefined) === (next !== undefined);
  const keepsBelow = isAtEnd || (!isAtTop && (isBetween ? below >= above : next === undefined));
  return keepsBelow
    ? removeLines(lines, firstLine - above, symbol.endLine)
    : removeLines(lines, firstLine, symbol.endLine + below);
}

/** Takes the spaces on one side, so that neither a double nor a trailing space is left. */
function partOfLine(
  { text, lineEnd, symbol, next, opensLine, closesLine }: Site,
  start: number,
  end: number,
): TextEdit {
  if (opensLine && closesLine && next && isBlank(text.slice(symbol.end, next.start))) {
    return { start, end: next.start, text: "" };
  }
  const rest = text.slice(end, lineEnd);
  if (text[start] === ",") {
    return { start, end, text: "" };
  }
  if (isBlank(rest)) {
    return { start: text.slice(0, start).replace(/(?<![ \t])[ \t]+$/, "").length, end: lineEnd, text: "" };
  }
  return { start, end: lineEnd - rest.trimStart().length, text: "" };
}
