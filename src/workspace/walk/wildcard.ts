/**
 * Git's wildcard patterns. They match bytes, so patterns and names here are byte strings: one character a byte.
 * No regular expression is involved, because one with many stars can take exponential time.
 */

/** A byte, `ANY_RUN`, or a table that says which bytes fit. */
type Token = number | Uint8Array;

/** The tokens of one name, or `ANY_FOLDERS`. */
type Segment = readonly Token[] | typeof ANY_FOLDERS;

export type Wildcard = readonly Segment[];

const ANY_RUN = -1;
const ANY_FOLDERS = "**";
const SLASH = "/".charCodeAt(0);
const BYTE_VALUES = 256;
const NON_ASCII = /[^\0-\x7f]/;

const NAMED_CLASSES: Readonly<Record<string, RegExp>> = {
  alnum: /[0-9A-Za-z]/,
  alpha: /[A-Za-z]/,
  blank: /[ \t]/,
  cntrl: /[^ -~\x80-\xff]/,
  digit: /[0-9]/,
  graph: /[!-~]/,
  lower: /[a-z]/,
  print: /[ -~]/,
  punct: /[!-/:-@[-`{-~]/,
  space: /[ \t\n\r]/,
  upper: /[A-Z]/,
  xdigit: /[0-9A-Fa-f]/,
};

/** A name as git compares it. Git folds the case of ASCII letters only. */
export function byteString(name: string, ignoresCase: boolean): string {
  const bytes = NON_ASCII.test(name) ? Buffer.from(name).toString("latin1") : name;
  return ignoresCase ? foldCase(bytes) : bytes;
}

export function foldCase(bytes: string): string {
  return bytes.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** Gives nothing for a malformed pattern, which in git matches nothing. */
export function compileWildcard(pattern: string): Wildcard | undefined {
  const names: Token[][] = [[]];
  for (let at = 0; at < pattern.length; ) {
    const read = readToken(pattern, at);
    if (!read) {
      return undefined;
    }
    if (read.token === SLASH) {
      names.push([]);
    } else {
      names.at(-1)?.push(read.token);
    }
    at = read.end;
  }
  const segments = names.map((name) =>
    name.length > 1 && name.every((token) => token === ANY_RUN) ? ANY_FOLDERS : name,
  );
  // A final `**` stands for everything inside a folder, but not for the folder itself.
  return segments.at(-1) === ANY_FOLDERS ? [...segments, [ANY_RUN]] : segments;
}

function readToken(pattern: string, at: number): { token: Token; end: number } | undefined {
  switch (pattern[at]) {
    case "*":
      return { token: ANY_RUN, end: at + 1 };
    case "?":
      return { token: new Uint8Array(BYTE_VALUES).fill(1), end: at + 1 };
    case "[":
      return readClass(pattern, at + 1);
    default:
      return readByte(pattern, at);
  }
}

function readByte(pattern: string, at: number): { token: number; end: number } | undefined {
  const position = pattern[at] === "\\" ? at + 1 : at;
  return position < pattern.length ? { token: pattern.charCodeAt(position), end: position + 1 } : undefined;
}

function readClass(pattern: string, start: number): { token: Token; end: number } | undefined {
  const isNegated = pattern[start] === "!" || pattern[start] === "^";
  const first = isNegated ? start + 1 : start;
  const table = new Uint8Array(BYTE_VALUES);
  let at = first;
  while (at === first || pattern[at] !== "]") {
    const named = /^\[:([^\]]*):\]/.exec(pattern.slice(at));
    if (named) {
      const name = named[1] ?? "";
      if (!Object.hasOwn(NAMED_CLASSES, name)) {
        return undefined;
      }
      table.set(table.map((fits, byte) => fits | Number(NAMED_CLASSES[name]?.test(String.fromCharCode(byte)))));
      at += named[0].length;
      continue;
    }
    const low = readByte(pattern, at);
    const isRange = low && pattern[low.end] === "-" && pattern[low.end + 1] !== "]";
    const high = isRange ? readByte(pattern, low.end + 1) : low;
    if (!low || !high) {
      return undefined;
    }
    table.fill(1, low.token, Math.max(low.token, high.token) + 1);
    at = high.end;
  }
  return { token: isNegated ? table.map((fits) => 1 - fits) : table, end: at + 1 };
}

/** Whether the names from position `first` on match. Only the latest `**` is ever retried, which is enough. */
export function matchesPath(wildcard: Wildcard, names: readonly string[], first: number): boolean {
  let position = 0;
  let retryPosition = -1;
  let retryAt = first;
  for (let at = first; at < names.length; ) {
    const segment = wildcard[position];
    if (segment === ANY_FOLDERS) {
      retryPosition = ++position;
      retryAt = at;
    } else if (segment && matchesName(segment, names[at] ?? "")) {
      position++;
      at++;
    } else if (retryPosition >= 0) {
      position = retryPosition;
      at = ++retryAt;
    } else {
      return false;
    }
  }
  return position === wildcard.length;
}

function matchesName(tokens: readonly Token[], name: string): boolean {
  let position = 0;
  let retryPosition = -1;
  let retryAt = 0;
  for (let at = 0; at < name.length; ) {
    const token = tokens[position];
    const byte = name.charCodeAt(at);
    if (token === ANY_RUN) {
      retryPosition = ++position;
      retryAt = at;
    } else if (typeof token === "object" ? token[byte] === 1 : token === byte) {
      position++;
      at++;
    } else if (retryPosition >= 0) {
      position = retryPosition;
      at = ++retryAt;
    } else {
      return false;
    }
  }
  while (tokens[position] === ANY_RUN) {
    position++;
  }
  return position === tokens.length;
}

/** Whether a path that matches can end in this byte. */
export function mayEndIn(wildcard: Wildcard, byte: number): boolean {
  const token = wildcard.at(-1)?.at(-1);
  return typeof token === "object" ? token[byte] === 1 : token === byte || token === ANY_RUN;
}
