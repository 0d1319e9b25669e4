/** Looks a name up in scopes, modules and namespaces. */

import { EXPORTS, type Import, Op, WHOLE_MODULE } from "#core/links";
import { TOP_LEVEL } from "#core/model";
import { isType } from "#core/symbols";
import type { Definition, Unit } from "../unit.ts";
import type { Resolver } from "./resolver.ts";
import { joinPath, pathOf, pathOfFile } from "./shared-names.ts";
import { type Entry, EXTERNAL, gather, isNamespace, NOTHING, UNKNOWN, type Value } from "./values.ts";

/** What one file declares under a name. A variable's bindings are its value, and are read through its definition. */
export function declaredEntries(unit: Unit, owner: number, name: string): readonly Entry[] {
  const declared = unit.declaredIn(owner)?.get(name);
  if (!declared) {
    return NOTHING;
  }
  const { definitions, terms } = declared;
  const others =
    definitions.length > 0 && terms.length > 0 ? terms.filter((term) => unit.op(term) === Op.Import) : terms;
  return others.length === 0
    ? definitions
    : [...definitions, ...others.map((term): Entry => ({ kind: "binding", unit, term }))];
}

function isFound(entry: Entry): boolean {
  return entry.kind !== "external" && entry.kind !== "unknown";
}

export class Names {
  private readonly resolver: Resolver;
  /** The wildcard imports that are being searched, which may import each other, with the memo's depth at the time. */
  private readonly searching = new Map<Import, number>();

  constructor(resolver: Resolver) {
    this.resolver = resolver;
  }

  /** A bare name, seen from inside `container`. One that the project does not define is the language's own. */
  inScope(unit: Unit, container: number, name: string): readonly Entry[] {
    for (let scope = unit.definition(container); scope; scope = scope.parent) {
      const found = this.inSymbol(scope, name, scope.index === container);
      if (found.length > 0) {
        return found;
      }
    }
    const found = unit.rules.sharedScope === "global" ? this.inGlobalFile(unit, name) : this.inFile(unit, name);
    return found.length > 0 ? found : EXTERNAL;
  }

  ofImport(unit: Unit, index: number): readonly Entry[] {
    const { name } = unit.links.imports[index] as Import;
    const modules = this.moduleOf(unit, index);
    if (name !== undefined) {
      const isItself = (entry: Entry): boolean =>
        entry.kind === "binding" &&
        entry.unit === unit &&
        unit.op(entry.term) === Op.Import &&
        unit.first(entry.term) === index;
      return gather(modules, (module) => {
        const found = this.resolver.members.of(module, name).filter((entry) => !isItself(entry));
        // A package that imports its own submodule finds first the name that this very import binds.
        return found.length === 0 && module.kind === "module" ? this.submodule(module, name) : found;
      });
    }
    return gather(modules, (module): readonly Entry[] => {
      const whole =
        module.kind === "module" && unit.rules.hasExplicitExports ? this.exported(module, WHOLE_MODULE) : NOTHING;
      return [module, ...whole];
    });
  }

  /** The module that an import names, before any one name is taken from it. */
  moduleOf(unit: Unit, index: number): readonly Value[] {
    const { target, specifier } = unit.links.imports[index] as Import;
    if (target !== undefined) {
      return this.resolver.values(unit, target);
    }
    const paths = this.resolver.world.locate(unit, specifier);
    return paths.length > 0 ? [{ kind: "module", paths, from: unit }] : EXTERNAL;
  }

  inModule(module: Value & { kind: "module" }, name: string): readonly Entry[] {
    const found = this.exported(module, name);
    if (found.length > 0) {
      return found;
    }
    if (name === "default" && module.from.rules.hasExplicitExports) {
      return [module, ...this.exported(module, WHOLE_MODULE)];
    }
    return this.submodule(module, name);
  }

  inNamespace(from: Unit, outer: string, name: string): readonly Entry[] {
    const shared = this.resolver.world.sharedNames(from);
    const path = joinPath(outer, name);
    const all = shared.at(path) ?? NOTHING;
    const visible = from.rules.privateMeansFile ? all.filter((found) => this.isVisible(found, from)) : all;
    if (visible.length === 0) {
      return shared.hasNamespace(path) ? [{ kind: "namespace", path, from }] : NOTHING;
    }
    // A namespace that many files open is one thing, and has no single definition.
    return visible.every(({ symbol }) => symbol.type === "namespace") ? [{ kind: "namespace", path, from }] : visible;
  }

  /** What the wildcard imports that stand in `scope` bring in. */
  inWildcards(
    unit: Unit,
    scope: number,
    name: string,
    kind: "isWildcard" | "isReexport" = "isWildcard",
  ): readonly Entry[] {
    const { imports } = unit.links;
    const { depth } = this.resolver.memo;
    for (const index of unit.wildcardImports) {
      const entry = imports[index] as Import;
      const outerDepth = this.searching.get(entry);
      if (entry[kind] && outsideFunctions(unit, entry.scope) === scope && outerDepth !== depth) {
        this.searching.set(entry, depth);
        const sources =
          entry.name === undefined ? this.moduleOf(unit, index) : this.resolver.valuesOf(this.ofImport(unit, index));
        const found = sources.flatMap((source) => this.resolver.members.of(source, name)).filter(isFound);
        outerDepth === undefined ? this.searching.delete(entry) : this.searching.set(entry, outerDepth);
        if (found.length > 0) {
          return found;
        }
      }
    }
    return NOTHING;
  }

  /** A private name in a header is seen by the files that include it. */
  private isVisible({ symbol, unit }: Definition, from: Unit): boolean {
    return !symbol.isPrivate || unit === from || this.resolver.includedBy(from).has(unit.path);
  }

  private inSymbol(scope: Definition, name: string, isInnermost: boolean): readonly Entry[] {
    const { unit, symbol } = scope;
    if (isNamespace(symbol)) {
      const own = this.resolver.members.ofType(scope, name);
      const found = own.length > 0 ? own : this.inWildcards(unit, scope.index, name);
      return found.length > 0 || unit.rules.sharedScope !== "global"
        ? found
        : this.inOuterNamespaces(unit, pathOf(scope), name, 1);
    }
    if (symbol.type === "enum-member") {
      return declaredEntries(unit, scope.index, name);
    }
    const hasReceiver = isType(symbol) || symbol.type === "impl" || symbol.owner !== undefined;
    if (!hasReceiver || !(unit.rules.hasImplicitReceiver || isInnermost)) {
      return NOTHING;
    }
    if (!unit.rules.hasImplicitReceiver) {
      return declaredEntries(unit, scope.index, name);
    }
    const found = gather(this.resolver.selfOf(scope), (self) => this.resolver.members.of(self, name)).filter(isFound);
    // Inside a type, its own name means the type and not its constructors.
    const isOwnName = (entry: Entry): boolean => entry.kind === "bound" && entry.method.symbol.type === "constructor";
    const members = found.filter((entry) => !isOwnName(entry));
    return members.length > 0 || !symbol.owner ? members : this.inOuterNamespaces(unit, pathOf(scope), name, 1);
  }

  private inFile(unit: Unit, name: string): readonly Entry[] {
    const own = declaredEntries(unit, TOP_LEVEL, name);
    const found = own.length === 0 && unit.rules.sharedScope === "folder" ? this.inNamespace(unit, "", name) : own;
    return found.length > 0 ? found : this.inWildcards(unit, TOP_LEVEL, name);
  }

  private inGlobalFile(unit: Unit, name: string): readonly Entry[] {
    const imported = declaredEntries(unit, TOP_LEVEL, name).filter((entry) => entry.kind === "binding");
    const path = pathOfFile(unit);
    let found: readonly Entry[] = imported.length > 0 ? imported : this.inNamespace(unit, path, name);
    found = found.length > 0 ? found : this.inWildcards(unit, TOP_LEVEL, name);
    found = found.length > 0 ? found : this.inOuterNamespaces(unit, path, name, 0);
    return found.length > 0 ? found : this.inProjectWideImports(unit, name);
  }

  /** A `global using` stands in one file and holds for all. */
  private inProjectWideImports(unit: Unit, name: string): readonly Entry[] {
    const { world } = this.resolver;
    const found = world
      .sharedNames(unit)
      .reexporters()
      .flatMap((other) => this.inWildcards(world.use(other), TOP_LEVEL, name, "isReexport"));
    return [...new Set(found)];
  }

  /** Searches the namespaces around `path`, down to those of `minDepth` parts. */
  private inOuterNamespaces(unit: Unit, path: string, name: string, minDepth: number): readonly Entry[] {
    const parts = path === "" ? [] : path.split(".");
    for (let depth = parts.length - 1; depth >= minDepth; depth--) {
      const found = this.inNamespace(unit, parts.slice(0, depth).join("."), name);
      if (found.length > 0) {
        return found;
      }
    }
    return NOTHING;
  }

  private exported({ paths, from }: Value & { kind: "module" }, name: string): readonly Entry[] {
    const { world } = this.resolver;
    if (from.rules.sharedScope === "folder") {
      const isRegular = (path: string): boolean => {
        const links = world.unitAt(path)?.links;
        return links !== undefined && !links.entryPoint && links.buildCondition === undefined;
      };
      // Stray files of another package, such as generators, share many a folder.
      const member = world.unitAt(
        paths.find(isRegular) ?? paths.find((path) => !world.peek(path)?.links.entryPoint) ?? "",
      );
      return member ? this.inNamespace(member, "", name) : UNKNOWN;
    }
    return gather(paths, (path) => {
      const unit = world.unitAt(path);
      if (!unit) {
        return world.layout.has(path) ? UNKNOWN : NOTHING;
      }
      const isExplicit = unit.rules.hasExplicitExports;
      const own = declaredEntries(unit, isExplicit ? EXPORTS : TOP_LEVEL, name);
      return own.length > 0 || name === WHOLE_MODULE
        ? own
        : this.inWildcards(unit, TOP_LEVEL, name, isExplicit ? "isReexport" : "isWildcard");
    });
  }

  private submodule({ paths, from }: Value & { kind: "module" }, name: string): readonly Entry[] {
    const found = paths.flatMap((path) => from.rules.submodule?.(path, name, this.resolver.world.layout) ?? []);
    return found.length > 0 ? [{ kind: "module", paths: found, from }] : NOTHING;
  }
}

/** A wildcard import inside a function is treated as if it stood around the function. */
function outsideFunctions(unit: Unit, scope: number): number {
  const symbol = unit.facts.symbols[scope];
  return symbol && !isNamespace(symbol) ? outsideFunctions(unit, symbol.parent) : scope;
}
