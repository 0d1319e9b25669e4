/** Re-indents new content for a symbol's place, and leaves alone the literals in which white space has meaning. */

import type { Span } from "#core/model";
import { LineIndex } from "#text/lines";
import { conversionFor, indentOf, isBlank, shifted, stepOfFile, widthOf } from "../indentation.ts";
import type { Parse } from "../syntax.ts";
import type { Site } from "./site.ts";

/** Lines that stand level with a symbol's first line: closers, a lone brace, and labels such as `public:`. */
const LEVEL_LINE = /^\s*(?:[})\]]|\{\s*$|end\b|<\/|(?:public|private|protected):)/;
/** First lines that the declaration itself follows at the same level. */
const PREAMBLE = /^(?:@|#[[ ]|\[|\/\/|--|template\b)/;
/** A header whose body has no closer, so that a bracket at the body's own level closes something else. */
const OPENS_BLOCK = /:\s*(?:#.*)?$/;
const LITERAL_OPENERS = /<<|\[=*\[|%[qQwWi]?[({[<]|\$\w*\$|<pre|<textarea|\\\n|"""|'''/;
const MARGIN_LINE = /^\s*(?:#|\/\/|\w+:$)/;
const TRIPLE_QUOTE = /^\w{0,2}(?:"""|''')/;

/** The content for the symbol's start: its first line has no indentation, and the others have the file's. */
export async function fitContent(content: string, site: Site, parse: Parse): Promise<string> {
  const lines = content.split("\n");
  const { kind } = site.facts;
  const allOld = (site.indent + site.own).split("\n").filter((line) => !isBlank(line));
  // Preprocessor lines and commented-out code may stand at the margin, whatever the symbol's own indentation.
  const outdented = new Set(
    allOld.filter((line) => MARGIN_LINE.test(line) && widthOf(indentOf(line)) < widthOf(site.indent)),
  );
  const oldLines = allOld.filter((line) => !outdented.has(line));
  const firstIndent = indentOf(content);
  const bare = content.slice(firstIndent.length);
  if (kind === "prose") {
    return site.prefix === "" ? content : bare;
  }
  if (lines.length === 1) {
    return bare;
  }
  const rescalesSpaces = kind !== "data";
  if (firstIndent === site.indent && !conversionFor(lines, oldLines, site.text, rescalesSpaces)) {
    return bare;
  }
  const fixed = await fixedLines(bare, site, parse);
  const isFixed = (line: string, index: number): boolean => fixed.has(index) || outdented.has(line);
  const movable = lines.filter((line, index) => index > 0 && !isFixed(line, index) && !isBlank(line));
  const base = firstIndent === "" ? baseOfRest(bare, movable, oldLines, site) : firstIndent;
  const conversion = conversionFor([base + bare.split("\n", 1)[0], ...movable], oldLines, site.text, rescalesSpaces);
  if (base === site.indent && !conversion) {
    return bare;
  }
  const fitted = lines.map((line, index) => {
    const indent = indentOf(line);
    if (index === 0) {
      return line.slice(indent.length);
    }
    // A line further out than the content's first is where its author wants it.
    const stays = isFixed(line, index) || line === "" || widthOf(indent) < widthOf(base);
    return stays ? line : shifted(indent, base, site.indent, conversion) + line.slice(indent.length);
  });
  return fitted.join("\n");
}

function leastIndent(lines: readonly string[]): string | undefined {
  return lines.map(indentOf).sort((left, right) => widthOf(left) - widthOf(right))[0];
}

/** A first line with no indentation may head dedented content, or content that was copied from the symbol's start. */
function baseOfRest(content: string, rest: readonly string[], oldLines: readonly string[], site: Site): string {
  const least = leastIndent(rest) ?? "";
  if (least === "" || site.indent === "") {
    return "";
  }
  const firstAtLeast = rest.findIndex((line) => indentOf(line) === least);
  const header = rest[firstAtLeast - 1] ?? content.split("\n", 1)[0] ?? "";
  const isBody = OPENS_BLOCK.test(header) && !LEVEL_LINE.test(rest[firstAtLeast] ?? "");
  const oldRest = new Set(oldLines.slice(1));
  const repeatsOld = (added: string): boolean =>
    added + least === leastIndent([...oldRest]) &&
    rest.filter((line) => oldRest.has(added + line)).length * 2 > rest.length;
  if (!isBody && (repeatsOld("") || repeatsOld(site.indent))) {
    return repeatsOld("") ? site.indent : "";
  }
  const hasLevelLine = rest.some((line) => indentOf(line) === least && LEVEL_LINE.test(line));
  if (PREAMBLE.test(content) || (hasLevelLine && !isBody)) {
    return least;
  }
  const oldLeast = leastIndent(oldLines.slice(1).filter((line) => widthOf(indentOf(line)) > widthOf(site.indent)));
  const isInPlace = least === oldLeast || least === site.indent + (stepOfFile(site.text) ?? site.indent);
  return isInPlace && site.indent + least !== oldLeast ? site.indent : "";
}

/** The indexes of the content's lines that start inside a literal. */
async function fixedLines(content: string, site: Site, parse: Parse): Promise<Set<number>> {
  const fixed = new Set<number>();
  if (!mayHoldLiteral(content)) {
    return fixed;
  }
  const { start, end } = site.symbol;
  const lines = new LineIndex(content);
  const literalsIn = async (before: string, after: string): Promise<Span[]> => {
    const parsed = await parse(before + content + after);
    const literals = (typeof parsed === "string" ? undefined : parsed.detail?.multilineStrings) ?? [];
    return literals
      .map((span) => ({ start: span.start - before.length, end: span.end - before.length }))
      .filter((span) => span.start >= 0 && span.start < content.length);
  };
  // Some content parses only in its place, and content that is not yet indented may parse only alone.
  const inPlace = await literalsIn(site.text.slice(0, start), site.text.slice(end));
  for (const literal of inPlace.length > 0 ? inPlace : await literalsIn("", "\n")) {
    const [first, last] = [lines.lineAt(literal.start), lines.lineAt(literal.end - 1)];
    const opensOwnLine = literal.start === lines.startOf(first) && first > 1;
    for (let line = opensOwnLine ? first : first + 1; line <= last && !movesWithCode(literal, lines, site); line++) {
      fixed.add(line - 1);
    }
  }
  return fixed;
}

function mayHoldLiteral(content: string): boolean {
  const leavesQuoteOpen = (line: string): boolean => [..."\"'`"].some((quote) => line.split(quote).length % 2 === 0);
  return LITERAL_OPENERS.test(content) || content.split("\n").some((line) => leavesQuoteOpen(line.replace(/\\./g, "")));
}

/** A docstring's text, and a data file's block of text, are read relative to their indentation. */
function movesWithCode(literal: Span, lines: LineIndex, site: Site): boolean {
  const { text } = lines;
  const isTripleQuoted = TRIPLE_QUOTE.test(text.slice(literal.start, literal.end));
  if (site.facts.kind === "data") {
    return !isTripleQuoted;
  }
  const opening = text.slice(lines.startOf(lines.lineAt(literal.start)), literal.start);
  const inner = text.slice(literal.start, literal.end).split("\n").slice(1);
  const opensBlock = isBlank(opening) && text.slice(0, literal.start).trimEnd().endsWith(":");
  return isTripleQuoted && opensBlock && inner.every((line) => isBlank(line) || line.startsWith(opening));
}
