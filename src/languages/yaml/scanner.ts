/**
 * Finds YAML's keys by their indentation.
 *
 * The tree-sitter grammar loses every key after a syntax error or a template tag, and fails past line 32,768.
 */

import { type FlowSyntax, readFlow } from "../data/flow.ts";
import { Keys } from "../data/keys.ts";
import { unquote } from "../rules.ts";
import { endOfLine, matchAt, skip } from "../scanning.ts";
import type { ProblemSpan } from "../syntax.ts";

/** The specification's limit for a key that has no `?` before it. */
const MAX_KEY_LENGTH = 1024;
const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*'/sy;
const QUOTED_KEY = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*'`;
/** Anchors and tags. */
const PROPERTIES = /(?:[&!][^\s]*(?:[ \t]+|$)){0,2}/my;
const PLAIN = /(?:[ \t]*[^\s#]\S*)+/y;
const PLAIN_KEY = String.raw`[^\s"'[{#|>](?:[^\s:]|:(?=\S)|[ \t]+(?=[^\s#:]|:\S)){0,${MAX_KEY_LENGTH}}`;
const BLOCK_KEY = new RegExp(String.raw`(${QUOTED_KEY}|${PLAIN_KEY})[ \t]*:(?=\s|$)`, "y");
const FLOW_PLAIN = String.raw`(?:[^\s:,[\]{}]|:(?=[^\s,[\]{}])|[ \t]+(?=[^\s#:,[\]{}]))+`;
const FLOW_KEY = new RegExp(String.raw`(?:(${QUOTED_KEY})|(?!["'])(${FLOW_PLAIN})(?=[ \t]*:[\s,[\]{}]))[ \t]*:`, "y");
const INDICATOR = /[-?:](?=\s|$)/y;
const DOCUMENT_MARK = /^(?:---|\.\.\.)(?=\s|$)/my;
const NEXT_DOCUMENT = /^---(?=\s|$)/gm;
const CONTENT_LINE = /^(?!---|\.\.\.|%)[ \t]*[^\s#]|^--- +[^\s#]/m;
const TEMPLATE_TAG = /\{\{|\{%|<%/y;
const SPACE = /[ \t]*/y;

const FLOW: FlowSyntax = {
  scalar: new RegExp(String.raw`${QUOTED.source}|[&!][^\s,[\]{}]*|${FLOW_PLAIN}`, "sy"),
  openKey: (keys, at) => {
    const match = matchAt(FLOW_KEY, keys.text, at);
    if (!match) {
      return undefined;
    }
    keys.openKey(unquote(match[1] ?? "") || (match[2] ?? ""), at, at + match[0].length);
    return at + match[0].length;
  },
};

interface Level {
  column: number;
  isItem: boolean;
  /** The keys met directly inside it. */
  names?: Set<string>;
}

export class YamlScanner {
  readonly keys: Keys;
  /** The lines on which an entry or a document starts. */
  readonly starts: number[] = [];
  /** Bun's parser lets the last one win, but the specification and many readers refuse them. */
  readonly repeatedKeys: ProblemSpan[] = [];
  private readonly text: string;
  private readonly hasSeveralDocuments: boolean;
  /** The document, and one level for each open entry in it. */
  private levels: Level[] = [];

  constructor(text: string) {
    this.text = text;
    this.keys = new Keys(text);
    this.hasSeveralDocuments = text.split(NEXT_DOCUMENT).filter((part) => CONTENT_LINE.test(part)).length > 1;
    for (let lineStart = 0; lineStart < text.length; ) {
      lineStart = this.finishLine(this.readLine(lineStart)) + 1;
    }
  }

  private get parentColumn(): number {
    return this.levels.at(-1)?.column ?? -1;
  }

  private readLine(lineStart: number): number {
    const { text, keys } = this;
    let at = skip(SPACE, text, skip(DOCUMENT_MARK, text, lineStart));
    if (matchAt(DOCUMENT_MARK, text, lineStart) || (text[lineStart] === "%" && this.levels.length === 0)) {
      keys.closeTo(0);
      this.levels = [];
      at = text[lineStart] === "%" ? endOfLine(text, at) : at;
    }
    if (this.endsLine(at)) {
      return at;
    }
    if (this.levels.length === 0) {
      this.levels.push({ column: -1, isItem: false });
      if (this.hasSeveralDocuments) {
        keys.openItem(at);
      }
    }
    if (matchAt(TEMPLATE_TAG, text, at) && at - lineStart <= this.parentColumn) {
      return endOfLine(text, at);
    }
    const first = at;
    while (matchAt(INDICATOR, text, at)) {
      this.openIndicated(at, at - lineStart);
      at = skip(SPACE, text, at + 1);
    }
    at = this.openKey(at, at - lineStart);
    if (at > first) {
      this.starts.push(lineStart);
    }
    return this.readValue(skip(SPACE, text, at));
  }

  /** `-` starts an item, `?` a key of any form, and `:` that key's value. */
  private openIndicated(at: number, column: number): void {
    const { text, keys } = this;
    const indicator = text[at];
    // A list may stand at the column of its own key.
    this.closeWhile(
      (level) => level.column > column || (level.column === column && (level.isItem || indicator === "?")),
    );
    if (indicator === "-") {
      keys.openItem(at);
    } else if (indicator === "?") {
      const written = matchAt(PLAIN, text.slice(at + 1, at + MAX_KEY_LENGTH), 0)?.[0].trim();
      keys.openKey(unquote(written ?? "?"), at, at + 1);
    }
    if (indicator !== ":") {
      this.levels.push({ column, isItem: indicator === "-" });
    }
    keys.extend(at + 1);
  }

  private openKey(start: number, column: number): number {
    const match = matchAt(BLOCK_KEY, this.text, skip(PROPERTIES, this.text, start));
    const written = match?.[1];
    if (!match || !written) {
      return start;
    }
    const end = match.index + match[0].length;
    this.closeWhile((level) => level.column >= column);
    const parent = this.levels.at(-1) as Level;
    parent.names ??= new Set();
    if (parent.names.has(written) && written !== "<<") {
      this.repeatedKeys.push({ start, end, isCertain: true });
    }
    parent.names.add(written);
    this.levels.push({ column, isItem: false });
    this.keys.openKey(/^["']/.test(written) ? unquote(written) : written, start, end);
    return end;
  }

  private closeWhile(isClosed: (level: Level) => boolean): void {
    for (let level = this.levels.at(-1); level && isClosed(level); level = this.levels.at(-1)) {
      this.levels.pop();
      this.keys.closeTo(this.keys.depth - 1);
    }
  }

  private readValue(start: number): number {
    const { text, keys } = this;
    const at = skip(PROPERTIES, text, start);
    if (at > start) {
      keys.value(start, at);
    }
    if (this.endsLine(at)) {
      return at;
    }
    if ("[{".includes(text.charAt(at)) && !matchAt(TEMPLATE_TAG, text, at)) {
      return readFlow(keys, at, { ...FLOW, endsBefore: (lineStart) => this.isOutdented(lineStart) });
    }
    const end = this.endOfScalar(at);
    keys.scalar(start, end);
    return end;
  }

  private isOutdented(lineStart: number): boolean {
    const first = skip(SPACE, this.text, lineStart);
    const isOutside = first - lineStart <= this.parentColumn && !"]}#\n".includes(this.text.charAt(first));
    return isOutside || matchAt(DOCUMENT_MARK, this.text, lineStart) !== null;
  }

  private endOfScalar(at: number): number {
    const { text, parentColumn } = this;
    if (matchAt(QUOTED, text, at)) {
      return skip(QUOTED, text, at);
    }
    if (text[at] === "|" || text[at] === ">") {
      const stated = /^[|>][+-]?([1-9])/.exec(text.slice(at, endOfLine(text, at)))?.[1];
      let margin = stated === undefined ? undefined : parentColumn + Number(stated);
      return this.endOfLines(at, (_first, column) => {
        margin ??= Math.max(column, parentColumn + 1);
        return column >= margin;
      });
    }
    let lastStart = at;
    this.endOfLines(at, (first, column) => {
      const continues = column > parentColumn && text[first] !== "#" && !matchAt(BLOCK_KEY, text, first);
      lastStart = continues ? first : lastStart;
      return continues && !matchAt(TEMPLATE_TAG, text, at);
    });
    return skip(PLAIN, text, matchAt(TEMPLATE_TAG, text, at) ? at : lastStart);
  }

  /** The end of the run of lines, from the one at `at`, that `belongs` accepts. Blank lines do not break it. */
  private endOfLines(at: number, belongs: (first: number, column: number) => boolean): number {
    const { text } = this;
    let end = endOfLine(text, at);
    for (let lineStart = end + 1; lineStart < text.length; lineStart = endOfLine(text, lineStart) + 1) {
      const first = skip(SPACE, text, lineStart);
      if (first < text.length && text[first] !== "\n") {
        if (matchAt(DOCUMENT_MARK, text, lineStart) || !belongs(first, first - lineStart)) {
          break;
        }
        end = endOfLine(text, first);
      }
    }
    return end;
  }

  private endsLine(at: number): boolean {
    return at >= this.text.length || this.text[at] === "\n" || this.text[at] === "#";
  }

  private finishLine(from: number): number {
    const start = skip(SPACE, this.text, from);
    const end = endOfLine(this.text, start);
    if (this.text[start] === "#") {
      this.keys.comments.push({ start, end });
    }
    return end;
  }
}
