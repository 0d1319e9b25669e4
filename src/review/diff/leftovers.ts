/** What a change leaves behind: uses of what is gone, broken imports, and functions that nothing calls any more. */

import { type Import, Op, ReferenceKind } from "#core/links";
import { isCallable } from "#core/symbols";
import { importsOf } from "#graph/dependencies";
import { type Reference, referencesIn, type Site } from "#graph/edges";
import type { Graph } from "#graph/graph";
import type { Definition, Unit } from "#graph/unit";
import { spelledName } from "../divergence/calls.ts";

/** The project on both sides of a change. */
export interface Transition {
  before: Graph;
  after: Graph;
  /** The same file after the change, under whatever name. */
  successorOf(unit: Unit): Unit | undefined;
}

function enclosingName({ unit, from }: { unit: Unit; from: number }): string {
  return unit.definition(from)?.qualifiedName ?? "";
}

/** The references to a name that lead to nothing in the project, by the symbol that they stand in. */
function looseReferences(graph: Graph, unit: Unit, name: string): Map<string, Reference[]> {
  const isLoose = (term: number): boolean =>
    graph.resolver.calls.named(unit, term).length === 0 &&
    !graph.resolver
      .entries(unit, term)
      .some(
        (entry) => entry.kind === "module" || (entry.kind === "binding" && entry.unit.op(entry.term) !== Op.Import),
      );
  return Map.groupBy(
    referencesIn(unit, (_kind, term) => spelledName(unit, term) === name && isLoose(term)),
    enclosingName,
  );
}

/** The places that led to a definition of the old side, still name it, and now lead nowhere. */
export function danglingUses(gone: Definition, { before, after, successorOf }: Transition): Reference[] {
  const { name } = gone.symbol;
  const resolved = before.referencesTo(gone).filter((edge) => edge.isResolved && !edge.isImplied);
  return [...Map.groupBy(resolved, ({ unit }) => unit)].flatMap(([old, edges]) => {
    const fresh = successorOf(old);
    const sourceIn = (unit: Unit): string | undefined =>
      unit.links.imports.find((entry) => entry.name === name)?.specifier;
    // A name that is now imported from somewhere else may come from another project.
    if (!fresh || (sourceIn(fresh) !== undefined && sourceIn(fresh) !== sourceIn(old))) {
      return [];
    }
    const [then, now] = [looseReferences(before, old, name), looseReferences(after, fresh, name)];
    return [...new Set(edges.map(enclosingName))].flatMap((enclosing) => {
      const loose = now.get(enclosing) ?? [];
      return loose.length > (then.get(enclosing)?.length ?? 0) ? loose : [];
    });
  });
}

/** The imports that loaded a file of the project, are spelled as before, and load none since files moved or went. */
export function brokenImports({ before, after, successorOf }: Transition): (Site & { specifier: string })[] {
  const hasLeft = (unit: Unit): boolean => successorOf(unit)?.file !== unit.file;
  return before.units.flatMap((old) => {
    const atRisk = importsOf(before, old).filter(({ loads }) => loads.some((unit) => hasLeft(unit) || hasLeft(old)));
    const unit = successorOf(old);
    if (!unit || atRisk.length === 0) {
      return [];
    }
    const didLoad = ({ specifier, name }: Import): boolean =>
      atRisk.some(({ entry }) => entry.specifier === specifier && entry.name === name);
    return importsOf(after, unit)
      .filter(({ entry, loads }) => loads.length === 0 && didLoad(entry))
      .map(({ entry }) => ({
        unit,
        line: entry.line,
        from: entry.scope,
        kind: ReferenceKind.Import,
        specifier: entry.specifier,
      }));
  });
}

/** The functions with one of `names` that the old `units` called, and that only tests, or nothing, may use now. */
export function orphansOf(units: readonly Unit[], names: ReadonlySet<string>, transition: Transition): Definition[] {
  const { before, after, successorOf } = transition;
  const called = units
    .filter((unit) => !unit.isTest)
    .flatMap((unit) => before.edgesIn(unit))
    .filter(({ kind, isResolved, isImplied }) => kind === ReferenceKind.Call && isResolved && !isImplied)
    .map(({ target }) => target)
    .filter(({ symbol }) => isCallable(symbol) && names.has(symbol.name));
  const survivors = [...new Set(called)].flatMap((old) => {
    const namesakes = successorOf(old.unit)?.allDefinitions() ?? [];
    return (
      namesakes
        .filter(({ symbol }) => symbol.name === old.symbol.name)
        .find((one) => one.qualifiedName === old.qualifiedName) ?? []
    );
  });
  const isUsed = (definition: Definition): boolean =>
    after
      .referencesTo(definition)
      .some(
        ({ unit, from, kind }) => kind !== ReferenceKind.Import && !unit.isTest && unit.definition(from) !== definition,
      );
  return survivors.filter((definition) => !isUsed(definition));
}
