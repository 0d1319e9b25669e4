/** Markdown's sections and code blocks, as CommonMark reads them. */

import { clip } from "#core/wording";
import { LineIndex } from "#text/lines";
import type { Language, Scan, ScannedSymbol } from "../language.ts";
import { squeeze } from "../scanning.ts";
import { blank } from "../syntax.ts";
import { sectionsOf, type Title } from "./sections.ts";

type Parser = InstanceType<typeof import("markdown-it").default>;
type Token = ReturnType<Parser["parse"]>[number];

/** It starts with a key or a comment, which tells it from text between two rules. */
const FRONT_MATTER =
  /^(?:---[ \t]*\n(?=#|["']?[\w .-]+["']?:|---)(?:.*?\n)??(?:---|\.\.\.)|\+\+\+\n.*?\n\+\+\+)[ \t]*(?=\n|$)/s;
const INLINE_MARKUP = /[*_`[<\\&~]/;
const HEADING_ID = / ?\{#[\w-]+\}$/;
const MAX_TITLE_LENGTH = 200;
const MAX_INLINE_LENGTH = 2000;
/** The file's gist is sought among this many of its first paragraphs. */
const OPENING_PARAGRAPHS = 5;

function plainText(parser: Parser, inline: Token | undefined, references: object): string {
  const source = inline?.content.slice(0, MAX_INLINE_LENGTH) ?? "";
  if (!INLINE_MARKUP.test(source)) {
    return squeeze(source);
  }
  const pieces = (parser.parseInline(source, { ...references })[0]?.children ?? []).map((token) => {
    const isText = token.type === "text" || token.type === "code_inline";
    return isText ? token.content : token.type.endsWith("break") ? " " : "";
  });
  return squeeze(pieces.join(""));
}

function scanMarkdown(text: string): Scan {
  const MarkdownIt = require("markdown-it") as unknown as typeof import("markdown-it").default;
  const parser = new MarkdownIt({ html: true });
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? "";
  const references = {};
  const tokens: Token[] = [];
  // Only the block rules run, since inline markup matters for few lines.
  parser.block.parse(blank(frontMatter) + text.slice(frontMatter.length), parser, references, tokens);

  const lines = new LineIndex(text);
  const titles: Title[] = [];
  const blocks: ScannedSymbol[] = [];
  const paragraphs: string[] = [];
  tokens.forEach((token, index) => {
    const [firstLine = 0, lastLine = 0] = token.map ?? [];
    const start = lines.startOf(firstLine + 1);
    const inline = tokens[index + 1];
    if (token.type === "heading_open" && token.level === 0) {
      const name = plainText(parser, inline, references).replace(HEADING_ID, "") || inline?.content || token.markup;
      titles.push({ level: Number(token.tag.slice(1)), name: clip(squeeze(name), MAX_TITLE_LENGTH), start });
    } else if (token.type === "fence" || token.type === "code_block") {
      const name = /[\p{L}\p{N}][\p{L}\p{N}+#-]*/u.exec(token.info)?.[0] ?? "code";
      blocks.push({ type: "code-block", name, start, end: lines.endOf(lastLine) });
    } else if (token.type === "paragraph_open" && token.level === 0 && paragraphs.length < OPENING_PARAGRAPHS) {
      paragraphs.push(plainText(parser, inline, references));
    }
  });
  const matter: ScannedSymbol[] = frontMatter
    ? [{ type: "block", name: "front matter", start: 0, end: frontMatter.length }]
    : [];
  return {
    symbols: [...matter, ...sectionsOf(titles, text.length), ...blocks],
    multilineStrings: blocks.map(({ start, end }) => ({ start, end })),
    doc: paragraphs.find((paragraph) => /\p{L}/u.test(paragraph)) ?? titles[0]?.name,
  };
}

export const markdown: Language = {
  id: "markdown",
  name: "Markdown",
  kind: "prose",
  extensions: [".md", ".markdown", ".mdx"],
  reader: { scan: scanMarkdown },
};
