/** TOML's key paths. A scanner finds the places, which Bun's parser does not tell; that parser judges the syntax. */

import { locateError } from "../data/errors.ts";
import { type FlowSyntax, readFlow } from "../data/flow.ts";
import { itemName, Keys } from "../data/keys.ts";
import type { Language, Scan } from "../language.ts";
import { unquote } from "../rules.ts";
import { endOfLine, matchAt, skip } from "../scanning.ts";

const KEY_PART = /[\w-]+|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*'/g;
const DOTTED_KEY = String.raw`(?:${KEY_PART.source})(?:[ \t]*\.[ \t]*(?:${KEY_PART.source}))*`;
const ASSIGNMENT = new RegExp(String.raw`(${DOTTED_KEY})[ \t]*=`, "y");
const HEADER = new RegExp(String.raw`(\[\[?)[ \t]*(${DOTTED_KEY})[ \t]*\]{0,2}`, "y");
const SCALAR =
  /"""(?:[^"\\]+|\\.|"(?!""))*(?:"{3,5}|\\?$)|'''.*?(?:'{3,5}|$)|"(?:[^"\\\n]+|\\[^\n])*"?|'[^'\n]*'?|[^\s,\]}#]+(?: \d\d:[^\s,\]}#]+)?/sy;
const SPACE = /\s*/y;
const INLINE_SPACE = /[ \t]*/y;
/** TOML has 64-bit integers, and Bun refuses those that a double cannot hold. */
const LONG_INTEGER = /(?<before>[=[,\n][ \t]*[+-]?)(?:0[xob][\da-f_]{13,}|\d[\d_]{15,})(?=[ \t]*(?:[,\]}#\n]|$))/gi;

function partsOf(dottedKey: string): string[] {
  return (dottedKey.match(KEY_PART) ?? []).map(unquote);
}

function openPath(keys: Keys, path: readonly string[], start: number, end: number): void {
  keys.openKey(path.at(-1) ?? "", start, end, path.slice(0, -1).join(".") || undefined);
}

const FLOW: FlowSyntax = {
  scalar: SCALAR,
  openKey: (keys, at) => {
    const match = matchAt(ASSIGNMENT, keys.text, at);
    if (!match) {
      return undefined;
    }
    openPath(keys, partsOf(match[1] ?? ""), at, at + match[0].length);
    return at + match[0].length;
  },
};

/** An array of tables and its current item are two open entries. */
const ENTRIES_PER_ARRAY = 2;

/** Nests `[a.b]` in the `[[a]]` that it follows, since it is a part of that item. Other tables stand side by side. */
class Tables {
  private readonly keys: Keys;
  private readonly openArrays: string[][] = [];
  /** By path, with the positions of the items on the way. */
  private readonly itemCounts = new Map<string, number>();

  constructor(keys: Keys) {
    this.keys = keys;
  }

  open(parts: readonly string[], isArray: boolean, start: number, end: number): void {
    const { keys, openArrays } = this;
    const path = this.withPositions(parts);
    const id = JSON.stringify(path);
    const position = this.itemCounts.get(id) ?? 0;
    const isWithin = (item: readonly string[]): boolean => item.every((part, index) => part === path[index]);
    const left = openArrays.splice(openArrays.findLastIndex(isWithin) + 1);
    const continuesArray = isArray && JSON.stringify(left[0]?.slice(0, -1)) === id;
    keys.closeTo(openArrays.length * ENTRIES_PER_ARRAY + Number(continuesArray));
    if (!continuesArray) {
      openPath(keys, path.slice(openArrays.at(-1)?.length), start, end);
    }
    if (isArray) {
      keys.openItem(start, position);
      keys.extend(end);
      openArrays.push([...path, itemName(position)]);
      this.itemCounts.set(id, position + 1);
    }
  }

  private withPositions(parts: readonly string[]): string[] {
    const path: string[] = [];
    for (const part of parts) {
      const count = this.itemCounts.get(JSON.stringify(path));
      path.push(...(count === undefined ? [] : [itemName(count - 1)]), part);
    }
    return path;
  }
}

function readAssignment(keys: Keys, start: number): number {
  const { text, depth } = keys;
  const afterKey = FLOW.openKey(keys, start);
  if (afterKey === undefined) {
    return endOfLine(text, start);
  }
  const at = skip(INLINE_SPACE, text, afterKey);
  const isFlow = text[at] === "[" || text[at] === "{";
  const end = isFlow ? readFlow(keys, at, FLOW) : skip(SCALAR, text, at);
  if (!isFlow && end > at) {
    keys.scalar(at, end);
  }
  keys.closeTo(depth);
  return end;
}

function scanToml(text: string): Scan {
  const keys = new Keys(text);
  const tables = new Tables(keys);
  const starts: number[] = [];
  for (let at = skip(SPACE, text, 0); at < text.length; at = skip(SPACE, text, at)) {
    const start = at;
    const header = matchAt(HEADER, text, start);
    starts.push(start);
    if (text[start] === "#") {
      at = endOfLine(text, start);
      keys.comments.push({ start, end: at });
    } else if (header) {
      at += header[0].length;
      tables.open(partsOf(header[2] ?? ""), header[1] === "[[", start, at);
    } else {
      at = readAssignment(keys, start);
    }
  }
  return keys.finish(locateError(text, starts, (part) => Bun.TOML.parse(part.replace(LONG_INTEGER, "$<before>1"))));
}

export const toml: Language = {
  id: "toml",
  name: "TOML",
  kind: "data",
  extensions: [".toml"],
  fileNames: ["cargo.lock", "pipfile", "poetry.lock", "uv.lock"],
  reader: { scan: scanToml },
};
