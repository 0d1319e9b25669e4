/** The rules of ignore files, and how those of several files combine. */

import { readBytes } from "../read.ts";
import { compileWildcard, foldCase, matchesPath, mayEndIn, type Wildcard } from "./wildcard.ts";

/** Git itself skips a larger ignore file. */
const MAX_IGNORE_FILE_BYTES = 100 * 1024 * 1024;

interface Rule {
  wildcard: Wildcard;
  isNegated: boolean;
  isForFolders: boolean;
  /** It has a slash, so it matches the path below its file's folder and not a name at any depth. */
  isAnchored: boolean;
}

export interface RuleOrigin {
  /** How many names lead from the top of the tree to the folder that the rules belong to. */
  depth: number;
  ignoresCase: boolean;
  /** The rules that decide when none of these matches. */
  outer: IgnoreRules | undefined;
}

export class IgnoreRules {
  /** The last rule comes first, because it wins. */
  private readonly rules: Rule[];
  private readonly rulesByLastByte: Rule[][] = [];
  private readonly origin: RuleOrigin;

  /** `content` is a byte string. */
  constructor(content: string, origin: RuleOrigin) {
    const lines = (origin.ignoresCase ? foldCase(content) : content).replace(/^\xef\xbb\xbf/, "").split("\n");
    this.rules = lines.flatMap((line) => parseRule(line) ?? []).reverse();
    this.origin = origin;
  }

  /** Gives the outer rules alone where there is no such file. */
  static read(path: string, origin: RuleOrigin): IgnoreRules | undefined {
    const bytes = readBytes(path, MAX_IGNORE_FILE_BYTES);
    return typeof bytes === "string" ? origin.outer : new IgnoreRules(bytes.toString("latin1"), origin);
  }

  /** `names` are byte strings, from the top of the tree down. Ignored parent folders are the caller's business. */
  ignores(names: readonly string[], isFolder: boolean): boolean {
    const last = names.length - 1;
    for (const rule of this.candidatesFor(names[last] ?? "")) {
      const first = rule.isAnchored ? this.origin.depth : last;
      if ((isFolder || !rule.isForFolders) && matchesPath(rule.wildcard, names, first)) {
        return !rule.isNegated;
      }
    }
    return this.origin.outer?.ignores(names, isFolder) ?? false;
  }

  private candidatesFor(name: string): readonly Rule[] {
    const byte = name.charCodeAt(name.length - 1);
    this.rulesByLastByte[byte] ??= this.rules.filter((rule) => mayEndIn(rule.wildcard, byte));
    return this.rulesByLastByte[byte];
  }
}

function parseRule(line: string): Rule | undefined {
  const [text = ""] = line.replace(/\r$/, "").split("\0", 1);
  const isNegated = text.startsWith("!");
  const trimmed = withoutTrailingSpaces(isNegated ? text.slice(1) : text);
  const isForFolders = trimmed.endsWith("/");
  const pattern = isForFolders ? trimmed.slice(0, -1) : trimmed;
  if (pattern === "" || text.startsWith("#")) {
    return undefined;
  }
  const wildcard = compileWildcard(pattern.replace(/^\//, ""));
  return wildcard && { wildcard, isNegated, isForFolders, isAnchored: pattern.includes("/") };
}

/** A space after a backslash stays. */
function withoutTrailingSpaces(text: string): string {
  let end = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "\\") {
      end = ++at + 1;
    } else if (text[at] !== " ") {
      end = at + 1;
    }
  }
  return text.slice(0, end);
}
