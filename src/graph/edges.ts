/** Turns a file's references into edges to definitions. */

import { ANY_COUNT, Op, REFERENCE_WIDTH, ReferenceKind } from "#core/links";
import { isCallable, isType } from "#core/symbols";
import { definitionIn, type Targets, takes } from "./resolve/calls.ts";
import type { Resolver } from "./resolve/resolver.ts";
import { NOTHING } from "./resolve/values.ts";
import type { Definition, Unit } from "./unit.ts";

/** A place in the code. */
export interface Site {
  unit: Unit;
  line: number;
  /** The enclosing symbol, or `TOP_LEVEL`. */
  from: number;
  kind: ReferenceKind;
}

export interface Edge extends Site {
  target: Definition;
  /** False when the code may mean the target, but may as well mean something else. */
  isResolved: boolean;
  /** The code names a class, and this edge leads on to its constructor. */
  isImplied?: boolean;
  /** The code asks for a base's own member, so no override can take the call. */
  isFixed?: boolean;
}

export interface Reference extends Site {
  /** What is named. For a call, the callee. */
  term: number;
  argumentCount: number;
}

/** `wants` sees each reference's kind and term before anything is made of it. */
export function referencesIn(unit: Unit, wants: (kind: ReferenceKind, term: number) => boolean): Reference[] {
  const rows = unit.links.references;
  const references: Reference[] = [];
  for (let row = 0; row < rows.length; row += REFERENCE_WIDTH) {
    const stored = rows[row] as number;
    const kind = rows[row + 3] as ReferenceKind;
    const isCall = kind === ReferenceKind.Call && unit.op(stored) === Op.Call;
    const term = isCall ? unit.first(stored) : stored;
    if (wants(kind, term)) {
      const argumentCount = isCall ? unit.second(stored) : ANY_COUNT;
      references.push({
        unit,
        line: rows[row + 1] as number,
        from: rows[row + 2] as number,
        kind,
        term,
        argumentCount,
      });
    }
  }
  return references;
}

/** A reference that may mean more than `maxPossible` definitions gets no edge to any of them. */
export function edgesOf(
  resolver: Resolver,
  references: readonly Reference[],
  maxPossible = Number.POSITIVE_INFINITY,
): Edge[] {
  const edges: Edge[] = [];
  const add = ({ unit, line, from, kind, term }: Reference, targets: Targets, isImplied: boolean): void => {
    const isFixed = unit.op(term) === Op.Member && unit.op(unit.first(term)) === Op.Super;
    for (const target of targets.resolved) {
      edges.push({ unit, line, from, kind, target, isResolved: true, isImplied, isFixed });
    }
    for (const target of targets.possible.length > maxPossible ? NOTHING : targets.possible) {
      edges.push({ unit, line, from, kind, target, isResolved: false, isImplied, isFixed });
    }
  };
  const { calls } = resolver;
  for (const reference of references) {
    const { unit, kind, term, argumentCount } = reference;
    const named = calls.named(unit, term);
    if (named.length === 0) {
      continue;
    }
    const targets = calls.choose(calls.fitting(named, kind === ReferenceKind.Call), unit, argumentCount);
    add(reference, targets, false);
    const first = targets.resolved[0];
    if (kind === ReferenceKind.Call && first && isType(first.symbol)) {
      // A primary constructor has no symbol, so the only one that has may still be the wrong one.
      const constructors = calls.constructorsOf(first).filter((found) => takes(found, argumentCount));
      add(reference, calls.choose(constructors, unit, argumentCount), true);
    } else if (kind === ReferenceKind.Call && first && !isCallable(first.symbol)) {
      add(reference, functionsHeldBy(first, resolver), false);
    }
  }
  return edges;
}

/** A variable that holds a function passes the call on, unless it can hold something else too. */
function functionsHeldBy(variable: Definition, resolver: Resolver): Targets {
  const values = resolver.valuesOf([variable]);
  const held = values.flatMap((value) => definitionIn(value) ?? []).filter((definition) => definition !== variable);
  return values.length === 1 ? { resolved: held, possible: NOTHING } : { resolved: NOTHING, possible: held };
}
