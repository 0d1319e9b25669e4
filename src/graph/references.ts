/** Answers `find_references`: walks the graph from a definition or a file, to a depth. */

import { ReferenceKind } from "#core/links";
import { addTo } from "#core/maps";
import { TOP_LEVEL } from "#core/model";
import { isCallable } from "#core/symbols";
import { compareText } from "#core/wording";
import { importsOf } from "./dependencies.ts";
import type { Edge, Site } from "./edges.ts";
import type { Graph } from "./graph.ts";
import { pathOf } from "./resolve/shared-names.ts";
import type { Definition, Unit } from "./unit.ts";

/** A call on an unknown receiver names its candidates only while they are this few. */
const MAX_POSSIBLE_CALLEES = 3;

export interface Found extends Site {
  isResolved: boolean;
  isTest: boolean;
  /** 1 for a direct reference. */
  depth: number;
  /** What is referred to, where that is not the subject of the question itself. */
  target?: Definition;
}

function found(site: Site, isResolved: boolean, depth: number, target?: Definition): Found {
  const { unit, line, from, kind } = site;
  return {
    unit,
    line,
    from,
    kind,
    isResolved,
    depth,
    target,
    isTest: unit.isTest || unit.definition(from)?.isTest === true,
  };
}

/** Certain before possible, near before far, code before tests. A place appears once, at its best. */
function ordered(all: Found[]): Found[] {
  const isPlainUse = ({ kind }: Found): number =>
    Number(kind === ReferenceKind.Use) + 2 * Number(kind === ReferenceKind.Import);
  all.sort(
    (left, right) =>
      Number(right.isResolved) - Number(left.isResolved) ||
      left.depth - right.depth ||
      Number(left.isTest) - Number(right.isTest) ||
      isPlainUse(left) - isPlainUse(right) ||
      compareText(left.unit.file, right.unit.file) ||
      left.line - right.line,
  );
  const seen = new Set<string>();
  return all.filter(({ unit, line, from, target }) => {
    const key = `${unit.file} ${line} ${from} ${target?.unit.file} ${target?.index}`;
    return !seen.has(key) && seen.add(key);
  });
}

/** Follows only resolved references onward, so that one guess never drags in a crowd. */
function spread<Node>(
  start: readonly Node[],
  depth: number,
  step: (node: Node, depth: number) => Found[],
  onward: (result: Found) => Node | undefined,
): Found[] {
  const visited = new Set(start);
  const results: Found[][] = [];
  let frontier = [...start];
  for (let level = 1; level <= depth && frontier.length > 0; level++) {
    const reached = frontier.flatMap((node) => step(node, level));
    results.push(reached);
    frontier = [...new Set(reached.flatMap((result) => (result.isResolved ? (onward(result) ?? []) : [])))].filter(
      (node) => !visited.has(node),
    );
    for (const node of frontier) {
      visited.add(node);
    }
  }
  return ordered(results.flat());
}

/** Calls lead to a function's body, so a question about its prototype is asked of the body too. */
function withBodies(graph: Graph, subject: Definition): Definition[] {
  const isBody = (other: Definition): boolean =>
    other.symbol.name === subject.symbol.name && !other.symbol.isDeclaration && pathOf(other) === pathOf(subject);
  const isShared = subject.unit.rules.sharedScope === "global";
  const units = subject.symbol.isDeclaration
    ? graph.units.filter((unit) => unit === subject.unit || (isShared && unit.rules === subject.unit.rules))
    : [];
  const bodies = units.flatMap((unit) => unit.allDefinitions().filter(isBody));
  const hasSameArity = (body: Definition): boolean => body.types?.arity?.[1] === subject.types?.arity?.[1];
  return [subject, ...bodies.filter(hasSameArity)];
}

export function findCallers(graph: Graph, subject: Definition, depth: number): Found[] {
  const step = (definition: Definition, level: number): Found[] => {
    const isDirect = level === 1;
    const edges = isDirect
      ? graph.referencesTo(definition)
      : [...graph.edgesTo(definition), ...graph.guessesAt(definition)].filter(
          ({ kind }) => kind === ReferenceKind.Call,
        );
    return edges.map((edge) => found(edge, edge.isResolved, level, isDirect ? undefined : definition));
  };
  return spread(withBodies(graph, subject), depth, step, ({ unit, from, kind }) =>
    kind === ReferenceKind.Import ? undefined : unit.definition(from),
  );
}

export function findCallees(graph: Graph, subject: Definition, depth: number): Found[] {
  const step = (definition: Definition, level: number): Found[] => {
    const { unit, symbol } = definition;
    // Beyond the first step, a class stands for its construction and not for all of its methods.
    if (level > 1 && !isCallable(symbol)) {
      return [];
    }
    const isInside = (site: Site): boolean => {
      const enclosing = unit.facts.symbols[site.from];
      return (
        site.kind === ReferenceKind.Call &&
        enclosing !== undefined &&
        enclosing.start >= symbol.start &&
        enclosing.end <= symbol.end
      );
    };
    const guessed = graph
      .openReferences(unit)
      .filter(isInside)
      .flatMap((call): Edge[] => {
        const namesakes = graph.hierarchy
          .methodsNamed(unit.nameIn(call.term))
          .filter((method) => method.unit.rules.family === unit.rules.family);
        return namesakes.length > MAX_POSSIBLE_CALLEES
          ? []
          : namesakes.map((target) => ({ ...call, target, isResolved: false }));
      });
    return [...graph.edgesIn(unit).filter(isInside), ...guessed].map((edge) =>
      found(edge, edge.isResolved, level, edge.target),
    );
  };
  return spread(withBodies(graph, subject), depth, step, ({ target }) => target);
}

/** How many calls in a definition have a receiver of unknown type and too many namesakes to list. */
export function unlistedCallees(graph: Graph, { unit, symbol }: Definition): number {
  const calls = graph
    .openReferences(unit)
    .filter(({ kind, line }) => kind === ReferenceKind.Call && symbol.startLine <= line && line <= symbol.endLine);
  return calls.filter(({ term }) => graph.hierarchy.methodsNamed(unit.nameIn(term)).length > MAX_POSSIBLE_CALLEES)
    .length;
}

/** Subtypes at any remove, since all of them implement it. */
export function findImplementations(graph: Graph, subject: Definition): Found[] {
  const { hierarchy } = graph;
  const isMember = isCallable(subject.symbol) || subject.symbol.type === "property";
  const definitions = isMember
    ? [...withBodies(graph, subject).slice(1), ...hierarchy.overridesOf(subject)]
    : hierarchy.implementersOf(subject);
  return ordered(
    definitions.map(({ unit, symbol, index }) =>
      found({ unit, line: symbol.nameLine, from: index, kind: ReferenceKind.Extends }, true, 1),
    ),
  );
}

export function findImporters(graph: Graph, subjects: readonly Unit[], depth: number): Found[] {
  const importers = graph.index(importersByFile);
  const inside = new Set(subjects);
  const step = (unit: Unit, level: number): Found[] =>
    (importers.get(unit) ?? []).filter((site) => !inside.has(site.unit)).map((site) => found(site, true, level));
  const results = spread(subjects, depth, step, ({ unit }) => unit);
  const nearest = new Map(results.toReversed().map(({ unit, depth: level }) => [unit, level]));
  return results.filter((result) => nearest.get(result.unit) === result.depth);
}

/** Where files share names without importing each other, the first use of a file stands for its import. */
function importersByFile(graph: Graph): Map<Unit, Site[]> {
  const importers = new Map<Unit, Site[]>();
  for (const unit of graph.units) {
    const imported = new Set([unit]);
    for (const { entry, loads, reaches } of importsOf(graph, unit)) {
      for (const other of [...loads, ...reaches]) {
        imported.add(other);
        addTo(importers, other, { unit, line: entry.line, from: TOP_LEVEL, kind: ReferenceKind.Import });
      }
    }
    for (const edge of unit.rules.sharedScope === "file" ? [] : graph.edgesIn(unit)) {
      if (edge.isResolved && !imported.has(edge.target.unit)) {
        imported.add(edge.target.unit);
        addTo(importers, edge.target.unit, edge);
      }
    }
  }
  return importers;
}
