/** Plans new content beside a symbol, spaced and separated as its siblings are. */

import type { TextEdit } from "#text/edits";
import { isBlank } from "../indentation.ts";
import type { Site } from "./site.ts";

const MAX_GAP = 2;

/**
 * The ways to insert `content`, which is already fitted, the likeliest first. An only child does not show whether
 * its kind is separated by commas, and a shared line does not show whether the content belongs in it.
 */
export function insertions(site: Site, content: string, side: "before" | "after"): TextEdit[][] {
  const isOnOwnLines = site.opensLine && site.closesLine;
  const { symbol, parent, text, separatorAfter } = site;
  const after = separatorAfter === undefined ? undefined : text[separatorAfter];
  const separator = after !== "," && site.commaBefore !== undefined ? "," : after;
  const separators = separator === undefined ? ["", ...(site.siblings.length === 1 ? [","] : [])] : [separator, ""];
  const onOwnLine = (mark: string): TextEdit[] =>
    side === "before" ? above(site, content, mark) : below(site, content, mark);
  if (isOnOwnLines || site.facts.kind === "prose") {
    return separators.map(onOwnLine);
  }
  const inline = separators.map((mark) => [within(site, content, side, mark)]);
  const staysInParent =
    !parent || (side === "before" ? parent.startLine < symbol.startLine : parent.endLine > symbol.endLine);
  const lineEdge = side === "before" ? site.lineStart : site.lineEnd;
  const added = site.indent + content;
  const apart = [{ start: lineEdge, end: lineEdge, text: side === "before" ? `${added}\n` : `\n${added}` }];
  return staysInParent ? [...inline, apart] : inline;
}

function at(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

function withSeparator(content: string, separator: string): string {
  return content.endsWith(separator) ? content : content + separator;
}

function withoutSeparator(content: string, separator: string): string {
  return separator !== "" && content.endsWith(separator) ? content.slice(0, -separator.length) : content;
}

function above(site: Site, content: string, separator: string): TextEdit[] {
  return [at(site.docStart, `${withSeparator(content, separator)}\n${gap(site, content)}${site.indent}`)];
}

/** After the last item of a list, the separator goes between the two, and what closed the list goes on closing it. */
function below(site: Site, content: string, separator: string): TextEdit[] {
  const { symbol, separatorAfter, lineEnd, text } = site;
  const breaks = `\n${gap(site, content)}${site.indent}`;
  const present = separatorAfter !== undefined && separatorAfter < lineEnd ? text[separatorAfter] : undefined;
  if (separator === "" || present === separator) {
    return [at(lineEnd, breaks + withSeparator(content, separator))];
  }
  const added = breaks + withoutSeparator(content, separator);
  return present ? [at(symbol.end, separator + added)] : [at(symbol.end, separator), at(lineEnd, added)];
}

function within({ symbol, docStart }: Site, content: string, side: "before" | "after", separator: string): TextEdit {
  return side === "before"
    ? at(docStart, `${withSeparator(content, separator)} `)
    : at(symbol.end, `${separator} ${withoutSeparator(content, separator)}`);
}

/** The blank lines that stand between the siblings nearest to the symbol. */
function gap(site: Site, content: string): string {
  const { symbol, siblings, lines, text, facts } = site;
  const isLong = content.includes("\n") || symbol.endLine > symbol.startLine;
  const gaps = siblings.flatMap((lower, index) => {
    const upper = siblings[index - 1];
    const top = lines.lineAt(lower.commentStart ?? lower.start);
    const touches = upper && upper.endLine < top && isBlank(text.slice(lines.endOf(upper.endLine), lines.startOf(top)));
    if (!upper || !touches) {
      return [];
    }
    const isAlike = isLong === (upper.endLine > upper.startLine || lower.endLine > lower.startLine);
    const distance = Math.min(Math.abs(top - symbol.startLine), Math.abs(upper.endLine - symbol.endLine));
    const counts = (isAlike || facts.kind === "data") && upper.type !== "imports";
    return counts ? [{ blanks: top - upper.endLine - 1, distance }] : [];
  });
  const nearest = gaps.sort((left, right) => left.distance - right.distance)[0]?.blanks;
  const usual = facts.kind === "prose" || (isLong && facts.kind !== "data") ? 1 : 0;
  return "\n".repeat(Math.min(MAX_GAP, nearest ?? usual));
}
