/** Tells the macros that stand on their own from those that open the declaration after them. */

import type { Draft } from "./draft.ts";
import { oldStyleBrace } from "./heads.ts";
import { readUnit, readUnits, type Unit } from "./units.ts";

/** A macro on a line of its own belongs to the declaration below only if its name suggests so. */
const ATTRIBUTE_NAME =
  /^__[a-z]|ATTR|DEPRECAT|API|EXPORT(?!_SYM)|EXTERN(?!_C_)|INLINE|CONST|NODISCARD|NORETURN|MUST_USE|UNUSED|VISIB|STATIC$|PUBLIC|DEF$/;
const REGION_NAME = /(?:^|_)(?:BEGIN|END|START|PUSH|POP|DISABLE|RESTORE)(?:_|$)/;
const DECLARING_NAME = /^(?:DECLARE|DEFINE|IMPLEMENT)_/;
const STARTS_AFRESH = /^(?:namespace|using|typedef|static_assert|public|protected|private|\}|\.|)$/;
const BLANK_LINE_OR_COMMENT = /\n[ \t]*(?:\n|\/[/*])/;

function opensDeclaration(name: string): boolean {
  return ATTRIBUTE_NAME.test(name) && !REGION_NAME.test(name);
}

/** The macro that starts at `first`, if it has no semicolon and is no part of the next declaration. */
export function loneMacro(draft: Draft, first: number, limit: number, className?: string): Unit | undefined {
  const name = draft.text(first);
  const unit = readUnit(draft, first, limit);
  if (!unit || !(unit.isMacro || unit.kind === "call") || name === className) {
    return undefined;
  }
  const next = draft.at(unit.last + 1);
  if (/^[{:;=]$/.test(next.text)) {
    return undefined;
  }
  const gap = draft.source.slice(draft.at(unit.last).end, next.start);
  if (STARTS_AFRESH.test(next.text) || BLANK_LINE_OR_COMMENT.test(gap)) {
    return unit;
  }
  const following = next.startsLine ? readUnit(draft, unit.last + 1, limit) : undefined;
  const namesFunction = following?.kind === "call" && !following.isMacro && next.text !== className;
  const isResultType = namesFunction && unit.isMacro && !DECLARING_NAME.test(name);
  if (!following || following.kind === "pointer" || isResultType) {
    return undefined;
  }
  const isUnqualified = unit.open === first + 1;
  const mayBeMacro = unit.isMacro || (isUnqualified && !oldStyleBrace(draft, unit, readUnits(draft, first, limit)));
  return next.directives || (mayBeMacro && !opensDeclaration(name)) ? unit : undefined;
}

/**
 * Adds the hidden units that open a declaration to its range. Edits replace that range, so it starts below the last
 * macro that may be a declaration itself.
 */
export function markPrefix(draft: Draft, units: readonly Unit[], hidden: ReadonlySet<Unit>): void {
  const firstKept = units.findIndex((unit) => !hidden.has(unit));
  const leading = firstKept < 0 ? [] : units.slice(0, firstKept);
  const mayBeLone = (unit: Unit): boolean =>
    unit.kind !== "attribute" && draft.at(unit.last + 1).startsLine && !opensDeclaration(draft.text(unit.first));
  const first = leading[leading.findLastIndex(mayBeLone) + 1];
  const last = leading.at(-1);
  if (first && last) {
    draft.markPrefix(first.first, last.last);
  }
}
