/** Splits HTML into tags and comments. Template tags may stand anywhere, also inside a tag or an attribute. */

import type { Span } from "#core/model";
import { matchAt, skip } from "../scanning.ts";

export interface Tag extends Span {
  /** `broken` is a tag or a comment that never ends. */
  kind: "open" | "close" | "comment" | "template" | "broken";
  /** In lower case. */
  name: string;
}

const MARKUP = /<(\/?)([a-z][\w:.-]*)|<!--|<[%?]|\{[%#{]/gi;
const TEMPLATE_TAG = /\{\{.{0,1000}?\}\}|\{%.{0,2000}?%\}|<%.{0,4000}?%>|<\?.{0,4000}?\?>/sy;
const TEMPLATE_COMMENT = /\{#[\s-].{0,2000}?#\}|\{%\s*comment\b.{0,20000}?endcomment\s*%\}/sy;
const IN_TAG = /["'>{<]/g;
/** Elements whose content is no markup. */
const RAW_TEXT = new Set(["script", "style", "textarea", "title"]);

/** The offset after the `>` of the tag whose attributes start at `from`. */
function endOfTag(text: string, from: number): number | undefined {
  let quote: string | undefined;
  for (let mark = matchAt(IN_TAG, text, from); mark; ) {
    const { 0: character, index } = mark;
    if (quote) {
      quote = character === quote ? undefined : quote;
    } else if (character === ">") {
      return index + 1;
    } else if ("\"'".includes(character) && /=\s*$/.test(text.slice(Math.max(0, index - 3), index))) {
      quote = character;
    }
    mark = matchAt(IN_TAG, text, Math.max(index + 1, skip(TEMPLATE_TAG, text, index)));
  }
  return undefined;
}

function readTag(text: string, match: RegExpExecArray): Tag {
  const { 0: opener, 1: slash, index: start } = match;
  const name = match[2]?.toLowerCase() ?? "";
  const tag = (kind: Tag["kind"], end: number | undefined): Tag =>
    end === undefined ? { kind: "broken", name, start, end: text.length } : { kind, name, start, end };
  if (name) {
    return tag(slash ? "close" : "open", endOfTag(text, start + opener.length));
  }
  if (opener === "<!--") {
    const closer = text.indexOf("-->", start + "<!".length);
    return tag("comment", closer < 0 ? undefined : closer + "-->".length);
  }
  return matchAt(TEMPLATE_COMMENT, text, start)
    ? tag("comment", TEMPLATE_COMMENT.lastIndex)
    : tag("template", Math.max(start + 1, skip(TEMPLATE_TAG, text, start)));
}

export function* tagsOf(text: string): Generator<Tag> {
  for (let match = matchAt(MARKUP, text, 0); match; ) {
    const tag = readTag(text, match);
    yield tag;
    const isRaw = tag.kind === "open" && RAW_TEXT.has(tag.name) && text[tag.end - 2] !== "/";
    const next = isRaw ? matchAt(new RegExp(`</${tag.name}`, "gi"), text, tag.end)?.index : tag.end;
    if (next === undefined) {
      yield { ...tag, kind: "broken", end: text.length };
    }
    match = matchAt(MARKUP, text, next ?? text.length);
  }
}

export function attributeOf(tagText: string, name: string): string | undefined {
  const value = String.raw`"((?:\{%.{0,200}?%\}|\{\{.{0,200}?\}\}|[^"])*)"|'([^']*)'|([^\s>]+)`;
  const match = new RegExp(String.raw`[\s}"']${name}\s*=\s*(?:${value})`, "i").exec(tagText);
  return match?.[1] ?? match?.[2] ?? match?.[3];
}
