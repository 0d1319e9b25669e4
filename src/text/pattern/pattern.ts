/**
 * A user's pattern, in RE2 syntax or as plain text. Matching takes time linear in the text: the runtime's own
 * backtracking engine, which can hang or give up and answer "no match", only ever sees plain literals.
 */

import type { RE2JS } from "re2js";
import { errorMessage, Failure } from "#core/errors";
import type { Span } from "#core/model";
import { clip } from "#core/wording";
import { readPattern } from "./needles.ts";

export const MAX_PATTERN_LENGTH = 20_000;
const QUOTED_LENGTH = 80;
const SPECIAL_CHARACTERS = /[\\^$.*+?()[\]{}|]/g;
/** A regular expression that only spells out one text. */
const SPELLED_OUT = /^(?:[^\\^$.*+?()[\]{}|]|\\[!-/:-@[-^`{-~])*$/;

/** Plain data, so that it can go to a worker. */
export interface PatternSpec {
  source: string;
  isRegex: boolean;
  ignoreCase?: boolean;
}

export interface PatternMatch extends Span {
  /** The whole match, then each group. A group that took no part is `undefined`. */
  groups: (string | undefined)[];
  named: Record<string, string | undefined>;
}

/** `^` and `$` match at every line. Texts are expected to have only LF line endings. */
export class Pattern {
  readonly spec: PatternSpec;
  /** Every match holds one of these, in some case if `needlesIgnoreCase`. */
  readonly needles: readonly string[] | undefined;
  readonly needlesIgnoreCase: boolean;
  /** It asks for a line break, so it cannot be tried line by line. */
  readonly spansLines: boolean;
  /** Absent for plain text, where the needle is the match. */
  private readonly engine: RE2JS | undefined;
  private readonly needleFinder: RegExp | undefined;

  /** Throws a `Failure` that explains a bad pattern. `parameter` names it there. */
  constructor(spec: PatternSpec, parameter = "pattern") {
    if (spec.source.length > MAX_PATTERN_LENGTH) {
      throw new Failure("limit", `The ${parameter} is longer than ${MAX_PATTERN_LENGTH} characters.`, "Shorten it.");
    }
    const source = spec.source.replace(/\r\n?/g, "\n");
    const isPlain = !spec.isRegex || SPELLED_OUT.test(source);
    this.spec = spec;
    this.engine = isPlain ? undefined : compile(source, spec.ignoreCase === true, parameter);
    const text = spec.isRegex ? source.replace(/\\(.)/g, "$1") : source;
    const reading = isPlain
      ? { needles: [text], hasCaseFlag: false, spansLines: text.includes("\n") }
      : readPattern(source);
    this.needles = reading.needles;
    this.needlesIgnoreCase = spec.ignoreCase === true || reading.hasCaseFlag;
    this.spansLines = reading.spansLines;
    this.needleFinder = this.needles && anyOf(this.needles, this.needlesIgnoreCase);
  }

  /** It spells out one text. */
  get isPlain(): boolean {
    return this.engine === undefined;
  }

  get groupCount(): number {
    return this.engine?.groupCount() ?? 0;
  }

  test(text: string): boolean {
    return this.nextCandidate(text, 0) >= 0 && (this.engine?.test(text) ?? true);
  }

  /** The first match that starts at or after `from`. */
  find(text: string, from = 0): Span | undefined {
    if (!this.engine) {
      return this.findNeedle(text, from);
    }
    const matcher = this.engine.matcher(text);
    return from <= text.length && matcher.find(from) ? { start: matcher.start(), end: matcher.end() } : undefined;
  }

  /** Every match that overlaps no earlier one, with its groups. */
  *matches(text: string): Generator<PatternMatch> {
    if (!this.engine) {
      for (const { index: start, 0: whole } of text.matchAll(anyOf(this.needles ?? [], this.needlesIgnoreCase))) {
        yield { start, end: start + whole.length, groups: [whole], named: {} };
      }
      return;
    }
    const names = Object.entries(this.engine.namedGroups());
    const matcher = this.engine.matcher(text);
    while (matcher.find()) {
      const groups = Array.from({ length: this.groupCount + 1 }, (_, group) => matcher.group(group) ?? undefined);
      const named = Object.fromEntries(names.map(([name, group]) => [name, groups[group]]));
      yield { start: matcher.start(), end: matcher.end(), groups, named };
    }
  }

  /** Where the next needle begins, which is `from` itself for a pattern with none, or -1. It is far faster than `find`. */
  nextCandidate(text: string, from: number): number {
    return this.needleFinder ? (this.findNeedle(text, from)?.start ?? -1) : from;
  }

  private findNeedle(text: string, from: number): Span | undefined {
    const finder = this.needleFinder as RegExp;
    finder.lastIndex = from;
    const found = finder.exec(text);
    return found ? { start: found.index, end: found.index + found[0].length } : undefined;
  }
}

function anyOf(literals: readonly string[], ignoreCase: boolean): RegExp {
  const source = literals.map((literal) => literal.replace(SPECIAL_CHARACTERS, "\\$&")).join("|");
  return new RegExp(source, ignoreCase ? "giu" : "g");
}

function compile(source: string, ignoreCase: boolean, parameter: string): RE2JS {
  const { RE2JS: Engine, RE2JSSyntaxException } = require("re2js") as typeof import("re2js");
  try {
    return Engine.compile(source, Engine.MULTILINE | (ignoreCase ? Engine.CASE_INSENSITIVE : 0));
  } catch (error) {
    const reason = error instanceof RE2JSSyntaxException ? error.getDescription() : errorMessage(error);
    const cause = `The ${parameter} "${clip(source, QUOTED_LENGTH)}" is not a valid regular expression: ${reason}.`;
    throw new Failure("bad-argument", cause, adviceFor(source));
  }
}

function adviceFor(source: string): string {
  if (/\(\?<?[=!]|\\[1-9]|\(\?P=/.test(source)) {
    return "The syntax is RE2, which has no lookaround and no backreferences. Match the surrounding text instead.";
  }
  if (/\\[uU][\da-f{]|\\Z/i.test(source)) {
    return String.raw`The syntax is RE2: write \x{4e2d} for a code point and \z for the end of the text.`;
  }
  if (/^[*?]/.test(source)) {
    return "It is no glob: write .* for any text.";
  }
  return String.raw`The syntax is RE2. To match one of ( ) [ ] { } . * + ? | ^ $ \ itself, put a backslash before it.`;
}
