/** Finds where a reference stops, if it leads nowhere and nothing outside the project could supply it. */

import { EXPORTS, type Import, Op, ReferenceKind, WHOLE_MODULE } from "#core/links";
import { isCallable } from "#core/symbols";
import { languageById } from "#languages/registry";
import type { Definition, Reference, Unit } from "../unit.ts";
import type { Resolver } from "./resolver.ts";
import { definitionIn, isNamespace, isOwn, originOf, type Referent, type Value } from "./values.ts";

export interface DeadEnd {
  /** What lacks the name: every scope around it, a module or a package, or a type. */
  place: "scope" | "module" | "type";
  /** All that could declare it there has been read. Otherwise it is missing only if it used to be found. */
  isCertain: boolean;
  /** For a module, its files. */
  paths?: readonly string[];
  /** For a type: it has a base from another project, which has the member if the lost one overrode it. */
  mayInherit?: boolean;
}

/** A type with one of these answers to any name. */
const CATCH_ALLS = ["__getattr__", "__getattribute__", "method_missing", "__get", "__call", "__callStatic", "__index"];

/** A header sees names that the body below it does not, as a parameter's default sees those of its class. */
function isDeclaredAround(from: Definition | undefined, name: string, line: number): boolean {
  // A header has at most a line for each of its parameters.
  const isInHeader =
    from !== undefined && line <= from.symbol.nameLine + (from.symbol.signature?.split(",").length ?? 0);
  return (
    isInHeader && [from.index, from.symbol.parent].some((owner) => owner >= 0 && from.unit.declaredIn(owner)?.has(name))
  );
}

function isModule(value: Value): boolean {
  return value.kind === "definition" ? isNamespace(value.symbol) : ["module", "namespace"].includes(value.kind);
}

/** It promises a function that the linker will look for among all files. */
function isPrototype(referent: Referent): boolean {
  const found = definitionIn(referent);
  const isBodiless = found?.symbol.isDeclaration === true && isCallable(found.symbol);
  return isBodiless && !found.isMember && found.unit.rules.sharedScope === "global";
}

export class DeadEnds {
  private readonly resolver: Resolver;

  constructor(resolver: Resolver) {
    this.resolver = resolver;
  }

  of({ unit, term: written, kind, from, line, isImplied }: Reference): DeadEnd | undefined {
    const { resolver } = this;
    const term = unit.core(written);
    const op = unit.op(written);
    if (isImplied || op === Op.Maybe) {
      return undefined;
    }
    const referents = resolver.referents(unit, written);
    if (referents.some(isOwn)) {
      return referents.every(isPrototype) ? { place: "module", isCertain: false } : undefined;
    }
    if (unit.op(term) === Op.Name) {
      const isListed = unit.rules.isBuiltin?.(unit.nameIn(term), resolver.program.layout) === true;
      const isClosed =
        op !== Op.Within && !this.inheritsFromElsewhere(unit.definition(from)) && this.seesAll(unit, "isWildcard");
      return isListed || isDeclaredAround(unit.definition(from), unit.nameIn(term), line)
        ? undefined
        : { place: "scope", isCertain: isClosed };
    }
    if (unit.op(term) === Op.Import) {
      return this.inHolders(resolver.names.moduleOf(unit, unit.first(term)), true);
    }
    // Code can give a module more members than its own file does.
    const isRead = kind === ReferenceKind.Call || !unit.rules.modulesAreValues;
    return unit.op(term) === Op.Member ? this.inHolders(resolver.values(unit, unit.first(term)), isRead) : undefined;
  }

  private inHolders(holders: readonly Value[], isRead: boolean): DeadEnd | undefined {
    const known = holders.filter((holder) => originOf(holder) !== "null");
    if (known.length === 0 || !known.every(isOwn)) {
      // Where names are paths, a package that has lost its last definition is no longer known.
      const mayBeGone = known.length === 1 && known[0]?.kind === "external" && originOf(known[0]) !== "object";
      return mayBeGone ? { place: "module", isCertain: false } : undefined;
    }
    if (known.every(isModule)) {
      const isClosed = (holder: Value): boolean => holder.kind === "module" && this.isClosed(holder.paths, new Set());
      const paths = known.flatMap((holder) => (holder.kind === "module" ? holder.paths : []));
      return { place: "module", isCertain: isRead && known.every(isClosed), paths };
    }
    const types = known.map((holder) => (holder.kind === "instance" || holder.kind === "super" ? holder.type : holder));
    if (!types.every((type): type is Definition => type.kind === "definition" && !this.hasCatchAll(type))) {
      return undefined;
    }
    return { place: "type", isCertain: false, mayInherit: types.some((type) => this.hasForeignBase(type)) };
  }

  private inheritsFromElsewhere(start: Definition | undefined): boolean {
    for (let scope = start; scope?.unit.rules.hasImplicitReceiver; scope = scope.parent) {
      if (this.hasForeignBase(scope) || this.hasCatchAll(scope)) {
        return true;
      }
    }
    return false;
  }

  private hasForeignBase(type: Definition): boolean {
    const { members } = this.resolver;
    return members.lineageOf(type).some((ancestor) => !members.baseValuesOf(ancestor).every(isOwn));
  }

  private hasCatchAll(type: Definition): boolean {
    const { members } = this.resolver;
    return members
      .lineageOf(type)
      .some((ancestor) => CATCH_ALLS.some((name) => members.ownMembers(ancestor).has(name)));
  }

  /** Whether every module whose names a file takes wholesale has been read. */
  private seesAll(unit: Unit, kind: "isWildcard" | "isReexport", seen = new Set<Unit>()): boolean {
    return unit.wildcardImports.every((index) => {
      const sources = (unit.links.imports[index] as Import)[kind] ? this.resolver.names.moduleOf(unit, index) : [];
      return sources.every(
        (source) => source.kind === "namespace" || (source.kind === "module" && this.isClosed(source.paths, seen)),
      );
    });
  }

  private isClosed(paths: readonly string[], seen: Set<Unit>): boolean {
    return paths.every((path) => {
      const unit = this.resolver.program.unitAt(path);
      if (!unit || seen.has(unit)) {
        return unit !== undefined;
      }
      seen.add(unit);
      const { facts, rules } = unit;
      const soundness = languageById(facts.language)?.soundness;
      const isDynamic = (name: string): boolean =>
        unit.names.includes(name) || facts.symbols.some((symbol) => symbol.name === name);
      // A declaration file exports all that it declares.
      const exported = unit.declaredIn(EXPORTS);
      const hidesExports = rules.hasExplicitExports && (exported?.has(WHOLE_MODULE) || /\.d\.\w+$/.test(path));
      const isPlain =
        soundness && !soundness.dynamicNames?.some(isDynamic) && !hidesExports && facts.problems.length === 0;
      return isPlain === true && this.seesAll(unit, rules.hasExplicitExports ? "isReexport" : "isWildcard", seen);
    });
  }
}
