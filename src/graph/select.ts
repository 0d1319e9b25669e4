/** Finds the definition that `name`, `Class.method`, `path:Class.method` or `path:line` means in a project. */

import { Failure } from "#core/errors";
import { findSymbol, matchSymbols, selectorFor } from "#core/lookup";
import type { Graph } from "./graph.ts";
import { pathOf } from "./resolve/shared-names.ts";
import type { Definition, Unit } from "./unit.ts";

const MAX_LISTED = 20;
const MODULE_SEPARATOR = /::|[./\\]/;

export interface Naming {
  /** The file, relative to the graph's root, that a path given by the user names, if it is one. */
  fileNamed(path: string): string | undefined;
  display(file: string): string;
  /** Replaces the usual advice for a name or a file that is not found. */
  whenMissing?: string;
}

export function selectDefinition(graph: Graph, selector: string, naming: Naming): Definition {
  for (const { index } of selector.matchAll(/(?<!:):(?!:)/g)) {
    const file = naming.fileNamed(selector.slice(0, index));
    if (file !== undefined) {
      return inFile(unitFor(graph, file, naming), selector.slice(index + 1), naming);
    }
  }
  const plain = graph.units.flatMap((unit) => matchesIn(unit, selector));
  const matches = plain.length > 0 ? plain : matchesInModules(graph, selector);
  const defined = [...Map.groupBy(matches, ({ symbol }) => symbol.name).values()].flatMap(withoutPrototypes);
  const [only] = defined;
  if (only && defined.length === 1) {
    return only;
  }
  if (!only) {
    const advice = "Give name, Class.method, path:Class.method or path:line; search_structures finds names.";
    throw new Failure("not-found", `Nothing is defined as "${selector}" in this folder.`, naming.whenMissing ?? advice);
  }
  const ranked = defined.sort(
    (left, right) =>
      Number(left.isTest) - Number(right.isTest) || graph.edgesTo(right).length - graph.edgesTo(left).length,
  );
  const lines = ranked
    .slice(0, MAX_LISTED)
    .map(
      ({ unit, index, symbol }) =>
        `  ${naming.display(unit.file)}:${selectorFor(unit.facts.symbols, index)}  (${symbol.type})`,
    );
  const more = ranked.length > MAX_LISTED ? `\n  and ${ranked.length - MAX_LISTED} more` : "";
  throw new Failure(
    "ambiguous",
    `"${selector}" fits ${ranked.length} definitions:\n${lines.join("\n")}${more}`,
    "Pass one of these as symbol.",
  );
}

export function unitFor(graph: Graph, file: string, naming: Naming): Unit {
  const unit = graph.unitOf(file);
  if (!unit) {
    throw new Failure(
      "wrong-kind",
      `${naming.display(file)} has no references that can be followed.`,
      naming.whenMissing ?? "Name a source file that is not ignored, or use grep.",
    );
  }
  return unit;
}

/** A prototype gives way to its definition. An interface's method is a thing of its own. */
function withoutPrototypes(namesakes: Definition[]): Definition[] {
  const isOneThing = new Set(namesakes.slice(0, MAX_LISTED).map(pathOf)).size === 1;
  const bodies = namesakes.filter(({ symbol }) => !symbol.isDeclaration);
  return isOneThing && bodies.length > 0 ? bodies : namesakes;
}

function matchesIn(unit: Unit, selector: string): Definition[] {
  const { symbols } = unit.facts;
  const indexes = symbols.some(({ name }) => selector.includes(name)) ? matchSymbols(symbols, selector) : [];
  return indexes
    .flatMap((index) => unit.definition(index) ?? [])
    .filter(({ symbol }) => symbol.type !== "imports" && symbol.type !== "impl");
}

/** For a name that is written after its module or package, as in `shop.prices.total` or `crate::coop::budget`. */
function matchesInModules(graph: Graph, selector: string): Definition[] {
  const parts = selector.split(MODULE_SEPARATOR).filter((part) => part !== "" && part !== "crate");
  for (let count = parts.length - 1; count > 0; count--) {
    const module = `/${parts.slice(0, count).join("/")}`;
    const name = parts.slice(count).join(".");
    const found = graph.units
      .filter((unit) => modulePaths(unit).some((path) => path.endsWith(module)))
      .flatMap((unit) => matchesIn(unit, name))
      .filter((definition) => definition.qualifiedName === name);
    if (found.length > 0) {
      return found;
    }
  }
  return [];
}

/** A file goes by its own name, by its folder's, and by the package that it declares. */
function modulePaths({ path, folder, links }: Unit): string[] {
  const withoutSrc = (spelled: string): string => spelled.replace(/\/src(?=\/|$)/g, "");
  const file = path.replace(/\.[^/]*$/, "");
  return [file, folder, withoutSrc(file), withoutSrc(folder), `/${links.namespace?.join("/") ?? ""}`];
}

function inFile(unit: Unit, selector: string, naming: Naming): Definition {
  const { symbols } = unit.facts;
  if (/^\d+$/.test(selector)) {
    const named = unit
      .allDefinitions()
      .filter(({ symbol }) => symbol.nameLine === Number(selector) && symbol.type !== "imports");
    const found = named.find(({ symbol }) => symbol.type !== "variable" && symbol.type !== "constant") ?? named[0];
    return found ?? (unit.definition(findSymbol(symbols, `@${selector}`, naming.display(unit.file))) as Definition);
  }
  return unit.definition(findSymbol(symbols, selector, naming.display(unit.file))) as Definition;
}
