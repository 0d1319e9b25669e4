/**
 * Takes the macros out of the head of a declaration.
 *
 * A head has room for one type and one name. Whatever else stands there and is no keyword must be a macro, and the
 * spelling only decides which is which.
 */

import type { Draft } from "./draft.ts";
import { keywordKind, readUnits, type Unit } from "./units.ts";

export interface Head {
  name: Unit | undefined;
  hasType: boolean;
  /** The units that were blanked. */
  hidden: Set<Unit>;
}

const MAX_PARAMETER_DEPTH = 8;
const MAX_OLD_STYLE_TOKENS = 300;

export function hide(draft: Draft, units: readonly Unit[]): void {
  for (const unit of units) {
    draft.blank(unit.first, unit.last);
  }
}

function mayBeType(unit: Unit): boolean {
  return unit.kind === "name" || unit.kind === "primitive" || (unit.kind === "call" && unit.isMacro);
}

function isPlainName(unit: Unit | undefined): boolean {
  return unit?.kind === "name" && !unit.isMacro;
}

/** The position of the unit that names a function, or a pointer to one. */
function functionPosition(draft: Draft, units: readonly Unit[]): number {
  const group = units.findIndex((unit) => unit.kind === "group");
  const plain = units.findIndex((unit) => unit.kind === "call" && !unit.isMacro);
  if (group >= 0 || plain >= 0) {
    return group >= 0 && (plain < 0 || group < plain) ? group : plain;
  }
  const lastOfType = units.findLastIndex(
    (unit) => isPlainName(unit) || unit.kind === "primitive" || draft.text(unit.first) === "*",
  );
  const before = units.slice(0, lastOfType).findLast((unit) => unit.kind !== "specifier");
  const followsType = isPlainName(before) || before?.kind === "primitive" || before?.kind === "pointer";
  if (isPlainName(units[lastOfType]) && followsType) {
    return -1;
  }
  const isCandidate = (unit: Unit, position: number): boolean => unit.kind === "call" && position > lastOfType;
  const typed = units.findIndex(
    (unit, position) => isCandidate(unit, position) && units.slice(0, position).some(mayBeType),
  );
  return typed >= 0 ? typed : units.findIndex(isCandidate);
}

function variablePosition(units: readonly Unit[]): number {
  const lastPointer = units.findLastIndex((unit) => unit.kind === "pointer" || unit.kind === "primitive");
  const firstType = units.findIndex(mayBeType);
  const isCandidate = (unit: Unit, position: number): boolean =>
    unit.kind === "name" && position > Math.max(lastPointer, firstType) && units[position - 1]?.kind !== "tag";
  const plain = units.findLastIndex((unit, position) => isCandidate(unit, position) && !unit.isMacro);
  return plain >= 0 ? plain : units.findLastIndex(isCandidate);
}

/** Of the units before the name, the one that is its type. */
function typeAmong(units: readonly Unit[], isConstructor: boolean): Unit | undefined {
  const pointer = units.findIndex((unit) => unit.kind === "pointer");
  const candidates = (pointer < 0 ? units : units.slice(0, pointer)).filter(mayBeType);
  const tag = units.findLastIndex((unit) => unit.kind === "tag");
  const known = candidates.find((unit) => unit.kind === "primitive") ?? (tag < 0 ? undefined : units[tag + 1]);
  if (known || isConstructor) {
    return known;
  }
  const names = candidates.filter((unit) => unit.kind === "name");
  return names.findLast(isPlainName) ?? names.at(-1) ?? candidates.at(-1);
}

/** Constructors, destructors and conversions have no type before their names. */
function needsNoType(draft: Draft, name: Unit | undefined, className: string | undefined): boolean {
  if (name?.kind !== "call" || name.open === undefined) {
    return false;
  }
  const text = draft.source.slice(draft.at(name.first).start, draft.at(name.open - 1).end);
  return text === className || /(?:^|::)\s*(?:~|operator\s+(?!new|delete)\w)|\b(\w+)(?:<.*>)?::\1$/.test(text);
}

/** As in `int main(argc, argv) int argc;`, where the declarations of the parameters follow. */
function listsOnlyNames(draft: Draft, open: number): boolean {
  return draft.at(open + 1).isWord && !keywordKind(draft.text(open + 1)) && /^[,)]$/.test(draft.text(open + 2));
}

/** The brace that opens the body, if `name` is that of such a function. */
export function oldStyleBrace(draft: Draft, name: Unit, units: readonly Unit[]): number | undefined {
  const declares = units.some((unit) => unit.first > name.last && (isPlainName(unit) || unit.kind === "primitive"));
  if (!declares || name.open === undefined || !listsOnlyNames(draft, name.open)) {
    return undefined;
  }
  const brace = draft.find(name.last + 1, name.last + MAX_OLD_STYLE_TOKENS, "{");
  return draft.text(brace - 1) + draft.text(brace) === ";{" ? brace : undefined;
}

export function cleanHead(draft: Draft, units: readonly Unit[], className?: string, depth = 0): Head {
  const asFunction = functionPosition(draft, units);
  const position = asFunction >= 0 ? asFunction : variablePosition(units);
  const name = units[position];
  const isConstructor = needsNoType(draft, name, className);
  const type = typeAmong(name ? units.slice(0, position) : units, isConstructor);
  const hidden = new Set<Unit>();
  const isOldStyle = name?.open !== undefined && listsOnlyNames(draft, name.open);
  units.forEach((unit, index) => {
    // A plain name at the end of a line more likely lacks its semicolon, which should stay an error.
    const isStrayName =
      isPlainName(unit) && (index === 0 || !draft.at(unit.last + 1).startsLine || units[index + 1] === name);
    const isNamed = unit.kind === "name" || unit.kind === "call";
    const isTrailing = asFunction >= 0 && index > position;
    const isStray = unit.isMacro || unit.kind === "attribute" || (isTrailing ? isNamed && !isOldStyle : isStrayName);
    if (isStray && unit !== name && unit !== type) {
      draft.blank(unit.first, unit.last);
      hidden.add(unit);
    }
  });
  if (type?.kind === "call") {
    draft.fuse(type.first, type.last);
  }
  if (name?.kind === "group") {
    cleanGroup(draft, name.first);
  }
  if (name?.open !== undefined && (type || isConstructor) && depth < MAX_PARAMETER_DEPTH) {
    cleanParameters(draft, name.open, depth + 1);
    const nested = name.isMacro ? draft.find(name.open + 1, name.last, "(") : name.last;
    if (nested < name.last && draft.text(nested - 1) === ",") {
      draft.fuse(name.open + 1, name.last - 1);
    }
  }
  return { name, hasType: type !== undefined || isConstructor, hidden };
}

/** A cast has no name, so of two words for its type one is an annotation: `(__force u32)`, `(u32 __force)`. */
export function cleanCast(draft: Draft, units: readonly Unit[]): void {
  const { name, hidden } = cleanHead(draft, units);
  const type = units.find((unit) => unit !== name && mayBeType(unit) && !hidden.has(unit));
  const annotation =
    name?.kind === "name" && type && [type, name].find(({ first }) => draft.text(first).startsWith("__"));
  if (annotation) {
    hide(draft, [annotation]);
  }
}

/** Keeps only the name in `(WINAPI *handler)`. */
function cleanGroup(draft: Draft, open: number): void {
  const units = readUnits(draft, open + 1, draft.after(open) - 1);
  const name = units.findLast((unit) => unit.kind === "name" || unit.kind === "call");
  for (const unit of units) {
    const isBeforePointer = unit.isMacro && draft.text(unit.last + 1) === "*";
    if (unit.kind === "attribute" || isBeforePointer || (unit.kind === "name" && unit !== name)) {
      draft.blank(unit.first, unit.last);
    }
  }
}

export function cleanParameters(draft: Draft, open: number, depth = 0): void {
  const close = draft.after(open) - 1;
  for (let first = open + 1; first < close; ) {
    const units = readUnits(draft, first, close);
    const next = (units.at(-1)?.last ?? first - 1) + 1;
    const [only] = units;
    if (units.length === 1 && only?.kind === "call" && only.isMacro) {
      draft.fuse(only.first, only.last);
    } else if (units.length > 1 && only?.kind !== "pointer") {
      cleanHead(draft, units, undefined, depth);
    }
    let end = next;
    while (end < close && draft.text(end) !== ",") {
      end = draft.text(end) === "<" ? (draft.closingAngle(end) ?? end) + 1 : draft.after(end);
    }
    // The grammar takes neither braces for a default value, nor a default for an unnamed pointer.
    if (draft.text(next) === "=") {
      draft.fuse(next + 1, end - 1);
      hide(draft, units.at(-1)?.kind === "pointer" ? units.filter((unit) => unit.kind === "pointer") : []);
    }
    first = end + 1;
  }
}
