/**
 * Decides which branches of `#if` are read.
 *
 * All of them are, where each holds whole declarations or statements. Where they are alternatives for a part of one,
 * such as two signatures over one body, only the first is. What stands under `#if 0` is never code.
 */

import type { Span } from "#core/model";
import { bracketStep, type Directive, type Token } from "./tokens.ts";

interface Branch {
  opener: Directive;
  closer: Directive | undefined;
  depthAtStart: number;
  depthAtEnd: number;
  /** Its last token that is read, and whether any of them ends a statement. */
  lastText: string | undefined;
  hasStatement: boolean;
}

const NEVER = /^#\s*(?:el)?if\s*\(?(?:0|false)\)?$/;

function isWhole(branch: Branch): boolean {
  const { lastText = ";" } = branch;
  return branch.depthAtStart === branch.depthAtEnd && (branch.hasStatement || lastText === ";" || lastText === ",");
}

function branchesToSkip(branches: readonly Branch[], source: string): Branch[] {
  const possible = branches.filter(({ opener }) => !NEVER.test(source.slice(opener.start, opener.end)));
  const read = new Set(possible.every(isWhole) ? possible : possible.slice(0, 1));
  return branches.filter((branch) => !read.has(branch));
}

/** Without their names, directives are not brought back for skeletons, where only half of their group would show. */
function forget(directives: readonly Directive[]): void {
  for (const directive of directives) {
    directive.name = "";
  }
}

/** The stretches of text that are not read, ordered by their starts. One may lie inside another. */
export function skippedBranches(source: string, tokens: readonly Token[], directives: readonly Directive[]): Span[] {
  const skipped: Span[] = [];
  const groups: Branch[][] = [];
  let depth = 0;
  let position = 0;
  for (const directive of directives) {
    const current = groups.at(-1)?.at(-1);
    for (; position < directive.position; position++) {
      const text = tokens[position]?.text ?? "";
      depth += bracketStep(text);
      if (current) {
        current.lastText = text;
        current.hasStatement ||= depth === current.depthAtStart && (text === ";" || text === "}");
      }
    }
    const branchFrom = (depthAtStart: number): Branch => ({
      opener: directive,
      closer: undefined,
      depthAtStart,
      depthAtEnd: depthAtStart,
      lastText: undefined,
      hasStatement: false,
    });
    if (directive.name.startsWith("if")) {
      groups.push([branchFrom(depth)]);
    } else if (current && /^(?:el(?:se|if)|endif)/.test(directive.name)) {
      current.closer = directive;
      current.depthAtEnd = depth;
      depth = current.depthAtStart;
      if (directive.name !== "endif") {
        groups.at(-1)?.push(branchFrom(depth));
        continue;
      }
      const branches = groups.pop() ?? [];
      const unread = new Set(branchesToSkip(branches, source));
      if (!branches.every(isWhole)) {
        forget([...branches.map(({ opener }) => opener), directive]);
      }
      const outer = groups.at(-1)?.at(-1);
      for (const branch of branches) {
        if (unread.has(branch)) {
          skipped.push({ start: branch.opener.end, end: branch.closer?.start ?? 0 });
          continue;
        }
        depth += branch.depthAtEnd - branch.depthAtStart;
        if (outer) {
          outer.lastText = branch.lastText ?? outer.lastText;
          outer.hasStatement ||= branch.hasStatement && depth === outer.depthAtStart;
        }
      }
    }
  }
  return skipped.sort((left, right) => left.start - right.start);
}
