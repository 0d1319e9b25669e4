/** A file's text together with its comments: the source of docs, one-line quotations and fingerprints. */

import type { Span } from "#core/model";
import { clip } from "#core/wording";
import { firstAtOrAfter } from "#languages/syntax";
import { LineIndex } from "#text/lines";

const MAX_DOC_LENGTH = 160;
/** Enough for a doc's first sentence, and a bound on the work for a huge comment. */
const DOC_WINDOW = 2000;
const COMMENT_MARKS =
  /^\s*(?:\/\*[*!]*|\/\/[/!]*|<!--|\{#|--\[=*\[|-{2,}|#+:?|\*+(?!\/)|=begin)\s?|\s*(?:\*+\/|-->|#\}|\]=*\]|=end)\s*$/g;
const XML_DOC_TAGS = /<\/?(?:summary|remarks|para|p)>|^[@\\]brief\s+/g;
const DIRECTIVE =
  /^(?:[@\\]\w|- (?:Parameters?|Returns|Throws)\b|!\/|-\*-|go:|\+build|nolint|noqa|type:|pylint|eslint|biome-|prettier-|tslint|rubocop|shellcheck|frozen_string|NOLINT|:nodoc:|<reference|<inheritdoc|(?:en)?coding[:=]|vim:)/;
const LEGAL_NOTICE = /copyright|\blicen[sc]ed?\b|spdx|all rights reserved|\(c\) /i;

/** The first sentence of some documentation, on one line. */
export function summarize(documentation: string): string | undefined {
  const paragraph: string[] = [];
  for (const rawLine of documentation.slice(0, DOC_WINDOW).split("\n")) {
    const line = rawLine.trim().replace(XML_DOC_TAGS, "").trim();
    if (/[\p{L}\p{N}]/u.test(line) && !DIRECTIVE.test(line)) {
      paragraph.push(line);
    } else if (paragraph.length > 0 || /^@(?:param|returns?|example|throws)\b/.test(line)) {
      break;
    }
  }
  const joined = paragraph.join(" ");
  const sentence = /^.*?(?:(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?= |$)|[。！？])/.exec(joined)?.[0] ?? joined;
  return sentence === "" ? undefined : clip(sentence, MAX_DOC_LENGTH);
}

export class Source {
  readonly text: string;
  readonly lines: LineIndex;
  readonly comments: readonly Span[];

  constructor(text: string, comments: readonly Span[]) {
    this.text = text;
    this.lines = new LineIndex(text);
    this.comments = comments;
  }

  /** Moves an end offset back over white space. */
  trimEnd(start: number, end: number): number {
    let trimmed = end;
    while (trimmed > start && this.text.charCodeAt(trimmed - 1) <= 32) {
      trimmed--;
    }
    return trimmed;
  }

  /** A stretch of code without its comments and line breaks. */
  oneLine(start: number, end: number): string {
    let code = "";
    let from = start;
    for (let index = firstAtOrAfter(this.comments, start); index < this.comments.length; index++) {
      const comment = this.comments[index];
      if (!comment || comment.start >= end) {
        break;
      }
      code += `${this.text.slice(from, comment.start).trimEnd()}\n`;
      from = comment.end;
    }
    code = (code + this.text.slice(from, end)).trim();
    return code.includes("\n") ? joinLines(code) : code;
  }

  /** The run of whole-line comments that ends on the line above `offset`, or just before it on its own line. */
  commentAbove(offset: number): Span | undefined {
    let start = offset;
    let end: number | undefined;
    for (let index = firstAtOrAfter(this.comments, offset) - 1; index >= 0; index--) {
      const comment = this.comments[index];
      if (!comment || !this.touches(comment, start) || !this.standsAlone(comment)) {
        break;
      }
      start = comment.start;
      end ??= comment.end;
      if (this.text.startsWith("/*", comment.start)) {
        break;
      }
    }
    return end === undefined ? undefined : { start, end };
  }

  docIn(comment: Span): string | undefined {
    const lines = this.text.slice(comment.start, Math.min(comment.end, comment.start + DOC_WINDOW)).split("\n");
    const documentation = lines.map((line) => line.replace(COMMENT_MARKS, "")).join("\n");
    return LEGAL_NOTICE.test(documentation.slice(0, MAX_DOC_LENGTH)) ? undefined : summarize(documentation);
  }

  /** The first of the comments before any code that is documentation, and ends before `limit`. */
  leadingDoc(limit: number): string | undefined {
    let run: Span | undefined;
    const runs: Span[] = [];
    for (const comment of this.comments) {
      const gap = this.text.slice(run?.end ?? 0, comment.start).replace(/^#!.*|^<\?\w*/, "");
      if (comment.end > limit || gap.trim() !== "") {
        break;
      }
      if (run && this.touches(run, comment.start)) {
        run.end = comment.end;
      } else {
        run = { ...comment };
        runs.push(run);
      }
    }
    const isLegal = ({ start, end }: Span): boolean => LEGAL_NOTICE.test(this.text.slice(start, end));
    return runs.map((span) => (isLegal(span) ? undefined : this.docIn(span))).find(Boolean);
  }

  /** A hash of a stretch of code that ignores white space and comments. */
  fingerprint(start: number, end: number): number {
    const { text } = this;
    let low = 0x811c9dc5 | 0;
    let high = 0;
    let index = firstAtOrAfter(this.comments, start);
    for (let from = start; from < end; index++) {
      const comment = this.comments[index];
      const stop = Math.min(end, comment?.start ?? end);
      for (let at = from; at < stop; at++) {
        const unit = text.charCodeAt(at);
        if (unit > 32) {
          low = Math.imul(low ^ unit, 0x01000193);
          high = (Math.imul(high, 31) + unit) | 0;
        }
      }
      from = comment?.end ?? end;
    }
    return (high >>> 12) * 2 ** 32 + (low >>> 0);
  }

  private touches(comment: Span, offset: number): boolean {
    let breaks = 0;
    for (let at = this.trimEnd(comment.start, comment.end); at < offset; at++) {
      const unit = this.text.charCodeAt(at);
      breaks += Number(unit === 10);
      if (unit > 32 || breaks > 1) {
        return false;
      }
    }
    return true;
  }

  private standsAlone(comment: Span): boolean {
    const lineStart = this.lines.startOf(this.lines.lineAt(comment.start));
    const isAboutFile = /^(?:#!|\/\/!|\/\*!)/.test(this.text.slice(comment.start, comment.start + 3));
    return !isAboutFile && this.trimEnd(lineStart, comment.start) === lineStart;
  }
}

function joinLines(code: string): string {
  let joined = "";
  for (const rawLine of code.split("\n")) {
    const line = rawLine.replace(/\\$/, "").trim();
    if (line !== "") {
      const isTight = joined === "" || "([".includes(joined.at(-1) ?? "") || /^(?:[)\],;]|\??\.\w)/.test(line);
      joined += isTight ? line : ` ${line}`;
    }
  }
  return joined;
}
