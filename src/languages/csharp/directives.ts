/**
 * Hides the preprocessor directives that the grammar cannot read.
 *
 * It reads an `#if` around whole members or statements, so that every branch stays in the outline. Of any other
 * `#if`, only the first branch is kept.
 */

import { blank } from "../syntax.ts";

const DIRECTIVE = /^[ \t]*#[ \t]*(if|elif|else|endif|region|endregion|pragma|nullable|line|warning|error)\b/;
const LITERAL_OR_COMMENT = /"(?:[^"\\]|\\.)*"?|'\\?.'|\/\/.*|^\s*(?:\/\*|\*[ /]|\*$).*/g;
const CONTINUATION = /^(?:else|catch|finally)\b/;
const MAX_NESTING = 20;

interface Conditional {
  /** The lines of its `#if`, `#elif`, `#else` and `#endif`. */
  directives: number[];
  depth: number;
  isWhole: boolean;
}

export function hideDirectives(text: string): string {
  if (!/^[ \t]*#/m.test(text)) {
    return text;
  }
  const lines = text.split("\n");
  for (const { directives, isWhole } of findConditionals(lines)) {
    const [opener = 0, firstBranchEnd = opener] = directives;
    if (!isWhole) {
      blankLines(lines, opener, opener);
      blankLines(lines, firstBranchEnd, directives.at(-1) ?? firstBranchEnd);
    }
  }
  const isNoise = (line: string): boolean => !/^(?:if|elif|else|endif|)$/.test(DIRECTIVE.exec(line)?.[1] ?? "");
  return lines.map((line) => (isNoise(line) ? blank(line) : line)).join("\n");
}

function blankLines(lines: string[], first: number, last: number): void {
  for (let index = first; index <= last; index++) {
    lines[index] = blank(lines[index] ?? "");
  }
}

function findConditionals(lines: readonly string[]): Conditional[] {
  const open: Conditional[] = [];
  const closed: Conditional[] = [];
  let justTouched: Conditional[] = [];
  let depth = 0;
  let isAtBoundary = true;
  lines.forEach((line, index) => {
    const keyword = DIRECTIVE.exec(line)?.[1];
    if (keyword === "if") {
      open.push({ directives: [], depth, isWhole: true });
    }
    const current = open.at(-1);
    if (current && keyword && /^(?:if|elif|else|endif)$/.test(keyword)) {
      current.directives.push(index);
      current.isWhole &&= isAtBoundary && depth === current.depth;
      justTouched.push(current);
      if (keyword !== "endif") {
        depth = current.depth;
      } else if (open.pop() && open.length < MAX_NESTING) {
        closed.push(current);
      }
    }
    const code = keyword ? "" : line.replace(LITERAL_OR_COMMENT, "").trim();
    if (code !== "") {
      for (const conditional of CONTINUATION.test(code) || /^(?:case|default:|[gs]et\b)/.test(code)
        ? justTouched
        : []) {
        conditional.isWhole = false;
      }
      justTouched = [];
      depth += (code.match(/[({]/g)?.length ?? 0) - (code.match(/[)}]/g)?.length ?? 0);
      isAtBoundary = /[;{}]$/.test(code);
    }
  });
  return closed;
}
