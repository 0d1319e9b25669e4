/** Plain text and reStructuredText: titles that are underlined, and in plain text also capitals and paragraphs. */

import { clip } from "#core/wording";
import { LineIndex } from "#text/lines";
import type { Language, Scan, ScannedSymbol } from "../language.ts";
import { sectionsOf, type Title } from "../markdown/sections.ts";
import { squeeze } from "../scanning.ts";

const RULE = /^([=\-~^"'`#*+_.:])\1+\s*$/;
const CAPITALS = /^\s*(?:\d[\d.]* +)?\p{Lu}{2}[\p{Lu}\d ,&/'()-]+:?$/u;
/** A rule that is shorter than its title must have this length. */
const MIN_RULE_LENGTH = 4;
const MAX_TITLE_LENGTH = 120;
const PARAGRAPH_NAME = /\S{1,40}(?:\s+\S{1,40}){0,5}/;

interface Block {
  first: number;
  last: number;
}

/** The runs of lines that are not blank. */
function blocksOf(lines: LineIndex): Block[] {
  const blocks: Block[] = [];
  for (let line = 1; line <= lines.count; line++) {
    const block = blocks.at(-1);
    if (lines.textOf(line).trim() === "") {
      continue;
    }
    if (block?.last === line - 1) {
      block.last = line;
    } else {
      blocks.push({ first: line, last: line });
    }
  }
  return blocks;
}

/** The title with which a block starts: its line, its last line, and the style that gives its level. */
function titleAt(
  lines: LineIndex,
  { first, last }: Block,
  takesCapitals: boolean,
): [number, number, string] | undefined {
  const overline = RULE.exec(lines.textOf(first))?.[1] ?? "";
  const line = overline ? first + 1 : first;
  const title = lines.textOf(line).trimEnd();
  const underline = line < last ? lines.textOf(line + 1).trimEnd() : "";
  if (title.length > MAX_TITLE_LENGTH || RULE.test(title)) {
    return undefined;
  }
  const isLongEnough = underline.length >= Math.min(title.length, MIN_RULE_LENGTH);
  if (RULE.test(underline) && isLongEnough && (overline || !/^\s/.test(title))) {
    return [line, line + 1, overline + underline.charAt(0)];
  }
  return takesCapitals && first === last && !overline && CAPITALS.test(title) ? [line, line, "capitals"] : undefined;
}

function scanText(text: string, isPlain: boolean): Scan {
  const lines = new LineIndex(text);
  const styles: string[] = [];
  const titles: Title[] = [];
  const paragraphs: ScannedSymbol[] = [];
  for (const block of blocksOf(lines)) {
    let { first } = block;
    for (let title = titleAt(lines, block, isPlain); title; title = titleAt(lines, { ...block, first }, false)) {
      const [line, lastLine, style] = title;
      const level = styles.indexOf(style) + 1 || styles.push(style);
      titles.push({
        level,
        name: squeeze(lines.textOf(line)),
        start: lines.startOf(first),
        nameStart: lines.startOf(line),
      });
      first = lastLine + 1;
    }
    if (isPlain && first <= block.last) {
      const name = clip(squeeze(PARAGRAPH_NAME.exec(lines.textOf(first))?.[0] ?? ""), MAX_TITLE_LENGTH);
      paragraphs.push({ type: "paragraph", name, start: lines.startOf(first), end: lines.endOf(block.last) });
    }
  }
  const sections = sectionsOf(titles, text.length).map(
    (found): ScannedSymbol => (isPlain ? { ...found, type: "section" } : found),
  );
  return { symbols: [...sections, ...paragraphs], doc: titles[0]?.name };
}

export const plainText: Language = {
  id: "text",
  name: "Plain text",
  kind: "prose",
  extensions: [".txt", ".text"],
  fileNames: ["readme", "changelog", "changes", "news"],
  reader: { scan: (text) => scanText(text, true) },
};

export const restructuredText: Language = {
  id: "rst",
  name: "reStructuredText",
  kind: "prose",
  extensions: [".rst"],
  reader: { scan: (text) => scanText(text, false) },
};
