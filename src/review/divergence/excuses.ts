/** The reasons for which a function may rightly leave out a call that its peers make. */

import { isCallable } from "#core/symbols";
import type { Definition } from "#graph/unit";
import { isMisread } from "../health/located.ts";
import { type CallTable, calls } from "./calls.ts";
import type { Pattern } from "./patterns.ts";

const MAX_HELPER_DEPTH = 4;
/** A trait that this share of the peers have is part of their role. */
const ROLE_SHARE = 0.8;
const MIN_ROLE_DIFFERENCES = 2;

type Excuse = (subject: Definition, pattern: Pattern, table: CallTable) => boolean;

function calleesOf(definition: Definition, table: CallTable): readonly Definition[] {
  return table.callees.get(definition) ?? [];
}

/** Whether it is, or calls directly or through helpers, something that is wanted. */
function leadsTo(
  start: Definition,
  isWanted: (reached: Definition) => boolean,
  depth: number,
  table: CallTable,
): boolean {
  const reached = new Set([start]);
  let frontier = [start];
  for (let step = 1; step <= depth; step++) {
    const next: Definition[] = [];
    for (const caller of frontier) {
      for (const callee of calleesOf(caller, table)) {
        if (isWanted(callee)) {
          return true;
        }
        if (step < depth && !reached.has(callee)) {
          reached.add(callee);
          next.push(callee);
        }
      }
    }
    frontier = next;
  }
  return isWanted(start);
}

export function wordsOf({ symbol }: Definition): string[] {
  return (symbol.name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

function ownerOf({ symbol, parent, unit }: Definition): unknown {
  return symbol.owner === undefined ? parent : `${unit.folder} ${symbol.owner}`;
}

/** Covers receivers of unknown type, functions passed as values, and the functions around and inside it. */
const namesIt: Excuse = (subject, { expected }) => {
  let outer = subject;
  while (outer.parent && isCallable(outer.parent.symbol)) {
    outer = outer.parent;
  }
  const { unit, symbol } = outer;
  const mentions = unit.references((_kind, term) => unit.nameOf(term) === expected.symbol.name);
  return mentions.some(({ line }) => symbol.startLine <= line && line <= symbol.endLine);
};

export function reaches(subject: Definition, expected: Definition, table: CallTable): boolean {
  return leadsTo(subject, ({ symbol }) => symbol.name === expected.symbol.name, MAX_HELPER_DEPTH, table);
}

const reachesItThroughHelpers: Excuse = (subject, { expected }, table) => reaches(subject, expected, table);

/** It is part of how the pattern's own functions work, or a variant of one of them. */
const implementsThePattern: Excuse = (subject, { trigger, expected }, table) =>
  [trigger, expected].some(
    (part) => part.symbol.name === subject.symbol.name || leadsTo(part, (reached) => reached === subject, 2, table),
  );

/** It does one step for a caller, which makes the call. */
const leavesItToCallers: Excuse = (subject, { expected }, table) =>
  table.callers.get(subject)?.some((caller) => calls(table, caller, expected)) === true;

/** In place of the expected function, it calls a variant of it that its peers do not, or most of its parts. */
const doesItAnotherWay: Excuse = (subject, { expected, followers }, table) => {
  const isUsual = (callee: Definition): boolean =>
    followers.filter((peer) => calls(table, peer, callee)).length * 2 > followers.length;
  const unusual = new Set(calleesOf(subject, table).filter((callee) => !isUsual(callee)));
  const words = new Set(wordsOf(expected));
  const isVariant = (callee: Definition): boolean =>
    callee.unit.folder === expected.unit.folder && new Set(wordsOf(callee)).intersection(words).size * 2 > words.size;
  const parts = calleesOf(expected, table);
  const isInlined = parts.length > 0 && parts.filter((part) => unusual.has(part)).length * 2 >= parts.length;
  return isInlined || unusual.values().some(isVariant);
};

/** Kinds of trait that show what a function is for. */
const ROLE_TRAITS: readonly ((definition: Definition, pattern: Pattern) => readonly unknown[])[] = [
  (definition) => [ownerOf(definition)],
  wordsOf,
  ({ symbol }) => (symbol.decorators ?? []).map((decorator) => decorator.replace(/\(.*/s, "")),
  ({ symbol }) => [symbol.isPrivate === true],
  // Its place, and whether that is with the pattern's own functions.
  ({ unit }, { trigger, expected }) => [unit, unit.folder, unit === trigger.unit || unit === expected.unit],
];

/** For each kind of trait, those that most of a pattern's followers have. */
function roleOf(pattern: Pattern): unknown[][] {
  return ROLE_TRAITS.map((traitsOf) => {
    const traits = pattern.followers.flatMap((peer) => [...new Set(traitsOf(peer, pattern))]);
    return [...Map.groupBy(traits, (trait) => trait)]
      .filter(([, holders]) => holders.length >= pattern.followers.length * ROLE_SHARE)
      .map(([trait]) => trait);
  });
}

/** Its peers are alike in several ways, and it is not. One way is not enough: a new function may be in a new file. */
function hasAnotherRole(subject: Definition, pattern: Pattern, role: readonly unknown[][]): boolean {
  const differences = ROLE_TRAITS.filter((traitsOf, kind) => {
    const own = traitsOf(subject, pattern);
    return role[kind]?.some((trait) => !own.includes(trait));
  });
  return differences.length >= MIN_ROLE_DIFFERENCES;
}

const EXCUSES: readonly Excuse[] = [
  leavesItToCallers,
  implementsThePattern,
  doesItAnotherWay,
  reachesItThroughHelpers,
  namesIt,
];

/** Those of the functions that break a pattern which have no reason to. */
export function unexcused(subjects: readonly Definition[], pattern: Pattern, table: CallTable): Definition[] {
  const role = subjects.length > 0 ? roleOf(pattern) : [];
  const isExcused = (subject: Definition): boolean =>
    isMisread(subject.unit.facts, subject.symbol) ||
    hasAnotherRole(subject, pattern, role) ||
    EXCUSES.some((excuse) => excuse(subject, pattern, table));
  return subjects.filter((subject) => !isExcused(subject));
}
