/** Takes the macros out of what stands around the body of a class, struct, union, enum or namespace. */

import type { Draft } from "./draft.ts";
import { hide } from "./heads.ts";
import { readUnit, readUnits, type Unit } from "./units.ts";

const LAYOUT_MACRO = /^__(?:packed|\w*aligned)/;

function namesAmong(draft: Draft, units: readonly Unit[]): Unit[] {
  return units.filter((unit) => unit.kind === "name" && !LAYOUT_MACRO.test(draft.text(unit.first)));
}

/** The position of the keyword, if the units are the head of a type. `next` is the token after them. */
export function typeKeywordPosition(draft: Draft, units: readonly Unit[], next: number): number | undefined {
  const position = units.findLastIndex((unit) => unit.kind === "tag");
  const keyword = units[position];
  const after = units.slice(position + 1);
  const isDeclarator = ({ kind, isMacro }: Unit): boolean =>
    kind === "pointer" || kind === "group" || (kind === "call" && !isMacro);
  const isFunction = after.some(isDeclarator) || (after.length > 1 && after.at(-1)?.kind === "call");
  const isBitField = draft.text(next) === ":" && /^\d/.test(draft.text(next + 1));
  if (!keyword || isFunction || isBitField) {
    return undefined;
  }
  const isForward = draft.text(next) === ";" && draft.text(keyword.first) === "class";
  return isForward || /^[{:]$/.test(draft.text(next)) ? position : undefined;
}

/** Keeps only the name in `EXPORT Name FINAL`, and gives it. */
export function cleanTypeName(draft: Draft, units: readonly Unit[]): string | undefined {
  const names = namesAmong(draft, units);
  const name = names.findLast((unit) => !unit.isMacro) ?? names.at(-1);
  hide(
    draft,
    units.filter((unit) => unit !== name && unit.kind !== "specifier"),
  );
  return name && draft.text(name.first);
}

/** Gives the brace or the semicolon after them. */
export function cleanBases(draft: Draft, from: number, limit: number): number {
  let index = from;
  while (index < limit && !/^[{;]$/.test(draft.text(index))) {
    const base = readUnit(draft, index, limit);
    if (base?.kind === "call") {
      draft.fuse(base.first, base.last);
    }
    index = base ? base.last + 1 : draft.after(index);
  }
  return index;
}

/** Hides the macros that follow a member's name, and those that stand for whole lists of members. */
export function cleanEnumerators(draft: Draft, open: number): void {
  const close = draft.after(open) - 1;
  for (let first = open + 1; first < close; ) {
    const isList = draft.text(first + 1) === "(";
    const end = isList ? draft.after(first + 1) : draft.find(first, close, ",");
    const last = draft.text(end) === "," ? end : end - 1;
    if (isList) {
      draft.blank(first, last);
    } else {
      draft.blank(first + 1, draft.find(first, end, "=") - 1);
    }
    first = last + 1;
  }
}

/** Keeps only the name in `} PACKED name;`. */
export function cleanAfterBody(draft: Draft, from: number, limit: number): void {
  const units = readUnits(draft, from, limit);
  const names = namesAmong(draft, units);
  const name = names.find((unit) => !unit.isMacro) ?? names.at(-1);
  hide(
    draft,
    units.filter((unit) => unit !== name && (unit.isMacro || unit.kind === "attribute")),
  );
}
