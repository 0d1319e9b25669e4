/** Turns references into edges to definitions. */

import { Op, ReferenceKind } from "#core/links";
import { isCallable, isType } from "#core/symbols";
import type { Definition, Edge, Reference, Unit } from "../unit.ts";
import { fittingOverloads, MAX_OVERLOADS } from "./overloads.ts";
import type { Resolver } from "./resolver.ts";
import { definitionIn, NOTHING, type Referent, type Targets, takes } from "./values.ts";

type Destination = Targets & { isImplied?: boolean };

export interface EdgeOptions {
  /** A reference gets no more certain edges than this, and no possible ones if it has more of those. */
  most?: number;
  /** The only targets that matter. */
  among?: ReadonlySet<Definition>;
}

export function edgesOf(resolver: Resolver, references: readonly Reference[], options: EdgeOptions = {}): Edge[] {
  const edges: Edge[] = [];
  forEachWithEdges(resolver, references, options, (_reference, own) => edges.push(...own));
  return edges;
}

export function forEachWithEdges(
  resolver: Resolver,
  references: readonly Reference[],
  options: EdgeOptions,
  visit: (reference: Reference, edges: readonly Edge[]) => void,
): void {
  // Choosing among very many namesakes is done once for all equal references.
  const crowded = new Map<string, Destination[]>();
  for (const reference of references) {
    const { unit, line, from, kind, term, argumentCount } = reference;
    const key = (): string => `${unit.file} ${term} ${kind} ${argumentCount}`;
    let destinations = crowded.size > 0 ? crowded.get(key()) : undefined;
    if (!destinations) {
      const named = ofItsArity(resolver.calls.named(unit, term), reference);
      destinations = destinationsOf(resolver, reference, named).map((one) => narrowed(one, options));
      if (named.length > MAX_OVERLOADS) {
        crowded.set(key(), destinations);
      }
    }
    const edges: Edge[] = [];
    for (const { resolved, possible, isImplied = false } of destinations) {
      const isFixed = unit.op(term) === Op.Member && unit.op(unit.first(term)) === Op.Super;
      for (const target of resolved) {
        edges.push({ unit, line, from, kind, target, isResolved: true, isImplied, isFixed });
      }
      for (const target of possible) {
        edges.push({ unit, line, from, kind, target, isResolved: false, isImplied, isFixed });
      }
    }
    visit(reference, edges);
  }
}

function ofItsArity(named: Definition[], { unit, argumentCount }: Reference): Definition[] {
  if (!unit.rules.namesIncludeArity) {
    return named;
  }
  const fitting = named.filter((found) => takes(found, argumentCount));
  const own = fitting.filter((found) => found.unit === unit);
  return own.length > 0 ? own : fitting;
}

function narrowed(destination: Destination, { most = Number.POSITIVE_INFINITY, among }: EdgeOptions): Destination {
  const { resolved, possible, isImplied } = destination;
  if (among) {
    const isWanted = (target: Definition): boolean => among.has(target);
    return { resolved: resolved.filter(isWanted), possible: possible.filter(isWanted), isImplied };
  }
  if (resolved.length <= most && possible.length <= most) {
    return destination;
  }
  return { resolved: resolved.slice(0, most), possible: possible.length > most ? NOTHING : possible, isImplied };
}

/** What the reference names, and what a call of that goes on to. */
function destinationsOf(resolver: Resolver, reference: Reference, named: readonly Definition[]): Destination[] {
  const { calls } = resolver;
  const { unit, term, kind, argumentCount } = reference;
  const isCall = kind === ReferenceKind.Call;
  const choose = (candidates: readonly Definition[]): Targets =>
    calls.choose(
      isCall && candidates.length > 1 ? fittingOverloads(resolver, reference, candidates) : candidates,
      unit,
      argumentCount,
    );
  const mayCallObject =
    isCall && unit.rules.callMember !== undefined && !resolver.referents(unit, term).every(isRoutine);
  const onObjects = mayCallObject ? callsOfObjects(resolver, reference, choose) : [];
  if (named.length === 0) {
    return onObjects;
  }
  const targets = choose(calls.fitting(named, isCall));
  if (!isCertain(resolver, unit, term)) {
    return [{ resolved: NOTHING, possible: [...targets.resolved, ...targets.possible] }];
  }
  const first = isCall ? targets.resolved[0] : undefined;
  if (first && isType(first.symbol)) {
    // A primary constructor has no symbol, so the only one that has may still be the wrong one.
    const constructors = calls.constructorsOf(first).filter((found) => takes(found, argumentCount));
    return [targets, { ...choose(constructors), isImplied: true }];
  }
  return first && !isCallable(first.symbol) && !isRoutine(first)
    ? [targets, functionsHeldBy(first, resolver), ...onObjects]
    : [targets];
}

/** An element of a collection may be any of them, and a receiver of unknown type may have the name too. */
export function isCertain(resolver: Resolver, unit: Unit, term: number): boolean {
  const op = unit.op(term);
  if (op === Op.Either) {
    return isCertain(resolver, unit, unit.first(term)) && isCertain(resolver, unit, unit.second(term));
  }
  if (op !== Op.Within) {
    return op !== Op.Maybe && op !== Op.Element && op !== Op.Stored;
  }
  const isOfOuterScope = resolver.referents(unit, term) === resolver.referents(unit, unit.second(term));
  const isUnknown = resolver.values(unit, unit.first(term)).some(({ kind }) => kind === "unknown");
  const isMember = resolver.calls.named(unit, term).some((named) => named.isMember);
  return !isOfOuterScope || (!(isUnknown && isMember) && isCertain(resolver, unit, unit.second(term)));
}

/** A function or a macro, which holds no other value that a call could go on to. */
function isRoutine(referent: Referent): boolean {
  return referent.kind === "definition" && (referent.symbol.type === "function" || referent.symbol.type === "macro");
}

function callsOfObjects(
  resolver: Resolver,
  { unit, term }: Reference,
  choose: (found: Definition[]) => Targets,
): Destination[] {
  const objects = resolver.values(unit, term).filter(({ kind }) => kind === "instance");
  const members = objects.flatMap((object) => resolver.members.of(object, unit.rules.callMember ?? ""));
  return members.length > 0
    ? [{ ...choose(members.flatMap((member) => definitionIn(member) ?? [])), isImplied: true }]
    : [];
}

/** A variable that holds a function passes the call on, unless it can hold something else too. */
function functionsHeldBy(variable: Definition, resolver: Resolver): Targets {
  const values = resolver.valuesOf([variable]);
  const terms = variable.unit.declaredIn(variable.symbol.parent)?.get(variable.symbol.name)?.terms ?? NOTHING;
  const isSure = values.length === 1 && terms.every((term) => isCertain(resolver, variable.unit, term));
  const held = values.flatMap((value) => definitionIn(value) ?? []).filter((definition) => definition !== variable);
  return isSure ? { resolved: held, possible: NOTHING } : { resolved: NOTHING, possible: held };
}
