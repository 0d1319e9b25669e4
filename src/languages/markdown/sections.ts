/** Turns the titles of a document into sections. */

import type { ScannedSymbol } from "../language.ts";

export interface Title {
  /** From 1. */
  level: number;
  name: string;
  start: number;
  nameStart?: number;
}

const MAX_LEVEL = 6;

export function headingType(level: number): ScannedSymbol["type"] {
  return `heading-${Math.min(level, MAX_LEVEL)}` as ScannedSymbol["type"];
}

/** A section runs to the next title of its level or a higher one. */
export function sectionsOf(titles: readonly Title[], end: number): ScannedSymbol[] {
  const open: { level: number; section: ScannedSymbol }[] = [];
  return titles.map(({ level, name, start, nameStart }) => {
    for (const closed of open.splice(open.findLastIndex((outer) => outer.level < level) + 1)) {
      closed.section.end = start;
    }
    const section = { type: headingType(level), name, start, end, nameStart };
    open.push({ level, section });
    return section;
  });
}
