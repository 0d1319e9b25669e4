/** Looks a name up in scopes, modules and namespaces. */

import { EXPORTS, type Import, Op, WHOLE_MODULE } from "#core/links";
import { TOP_LEVEL } from "#core/model";
import { isType } from "#core/symbols";
import { DECLARED_NAME } from "#languages/modules";
import type { Definition, Unit } from "../unit.ts";
import type { Evaluator, NameLookup } from "./evaluator.ts";
import { joinPath, pathOf, pathOfFile } from "./shared-names.ts";
import {
  declaredIn,
  definitionIn,
  EXTERNAL,
  gather,
  isContainer,
  isNamespace,
  NOTHING,
  type Referent,
  UNFOLLOWED,
  UNKNOWN,
  type Value,
} from "./values.ts";

function isFound(entry: Referent): boolean {
  return entry.kind !== "external" && entry.kind !== "unknown";
}

export class Names implements NameLookup {
  private readonly resolver: Evaluator;
  /** The wildcard imports that are being searched, which may import each other, with the memo's depth at the time. */
  private readonly searching = new Map<Import, number>();

  constructor(resolver: Evaluator) {
    this.resolver = resolver;
  }

  /** A bare name, seen from inside `container`. */
  inScope(unit: Unit, container: number, name: string): readonly Referent[] {
    for (let scope = unit.definition(container); scope; scope = scope.parent) {
      const found = this.inSymbol(scope, name, scope.index === container);
      if (found.length > 0) {
        return found;
      }
    }
    const found = unit.rules.sharedScope === "global" ? this.inGlobalFile(unit, name) : this.inFile(unit, name);
    if (found.length > 0) {
      return found;
    }
    const implicit = this.inImplicitImports(unit, name);
    if (implicit.length > 0) {
      return implicit;
    }
    if (unit.rules.isBuiltin?.(name, this.resolver.program.layout) !== false) {
      return EXTERNAL;
    }
    const packages = this.packagesNamed(unit, name, false);
    return packages.length > 0 ? packages : UNFOLLOWED;
  }

  ofImport(unit: Unit, index: number): readonly Referent[] {
    const { name, specifier } = unit.links.imports[index] as Import;
    const anchored = name === undefined ? this.atAnchor(unit, index) : NOTHING;
    if (anchored.length > 0) {
      return anchored;
    }
    const modules = this.moduleOf(unit, index);
    if (name !== undefined) {
      const isItself = (entry: Referent): boolean =>
        entry.kind === "binding" &&
        entry.unit === unit &&
        unit.op(entry.term) === Op.Import &&
        unit.first(entry.term) === index;
      const taken = gather(modules, (module) => {
        const found = this.resolver.members.of(module, name).filter((entry) => !isItself(entry));
        // A package that imports its own submodule finds first the name that this very import binds.
        return found.length === 0 && module.kind === "module" ? this.submodule(module, name) : found;
      });
      const implicit = taken.some(isFound) ? NOTHING : this.inImplicitImports(unit, name, specifier);
      return implicit.length > 0 ? implicit : taken;
    }
    return gather(modules, (module): readonly Referent[] => {
      const whole =
        module.kind === "module" && unit.rules.hasExplicitExports ? this.exported(module, WHOLE_MODULE) : NOTHING;
      return [module, ...whole];
    });
  }

  /** The module that an import names, before any one name is taken from it. */
  moduleOf(unit: Unit, index: number): readonly Value[] {
    const { target, specifier } = unit.links.imports[index] as Import;
    const anchored = this.atAnchor(unit, index);
    if (anchored.length > 0) {
      return this.resolver.valuesOf(anchored);
    }
    if (target !== undefined) {
      return this.resolver.values(unit, target);
    }
    const { program } = this.resolver;
    const paths = program.locate(unit, specifier);
    if (paths.length > 0) {
      const variants = unit.rules.hasVariants?.(specifier, unit.path, program.layout) ? UNFOLLOWED : NOTHING;
      return [{ kind: "module", paths, from: unit }, ...variants];
    }
    return unit.rules.isExternal?.(specifier, unit.path, program.layout) ? EXTERNAL : UNFOLLOWED;
  }

  inModule(module: Value & { kind: "module" }, name: string): readonly Referent[] {
    const found = this.exported(module, name);
    if (found.length > 0) {
      return found;
    }
    if (name === "default" && module.from.rules.hasExplicitExports) {
      return [module, ...this.exported(module, WHOLE_MODULE)];
    }
    return this.submodule(module, name);
  }

  inNamespace(from: Unit, outer: string, name: string): readonly Referent[] {
    const { program } = this.resolver;
    const path = joinPath(outer, name);
    const all = program.definitionsAt(from, path);
    const visible = from.rules.privateMeansFile ? all.filter((found) => this.isVisible(found, from)) : all;
    // A namespace that many files open is one thing, and has no single definition.
    const isOpening = ({ symbol }: Definition): boolean => symbol.type === "namespace";
    const defined = visible.some(isOpening) ? visible.filter((found) => !isOpening(found)) : visible;
    if (defined.length > 0) {
      return defined;
    }
    return visible.length > 0 || program.hasNamespace(from, path) ? [{ kind: "namespace", path, from }] : NOTHING;
  }

  /** What the wildcard imports that stand in `scope` bring in. */
  inWildcards(
    unit: Unit,
    scope: number,
    name: string,
    kind: "isWildcard" | "isReexport" = "isWildcard",
  ): readonly Referent[] {
    const { imports } = unit.links;
    const { depth } = this.resolver.memo;
    for (const index of unit.wildcardImports) {
      const entry = imports[index] as Import;
      const outerDepth = this.searching.get(entry);
      if (
        entry[kind] &&
        outsideFunctions(unit, entry.scope) === scope &&
        outerDepth !== depth &&
        !entry.except?.includes(name)
      ) {
        this.searching.set(entry, depth);
        const sources =
          entry.name === undefined ? this.moduleOf(unit, index) : this.resolver.valuesOf(this.ofImport(unit, index));
        const found = sources
          .flatMap((source) => this.broughtIn(source, name, entry))
          .filter((referent) => isFound(referent) && !this.isTakenFrom(unit, referent, name));
        outerDepth === undefined ? this.searching.delete(entry) : this.searching.set(entry, outerDepth);
        if (found.length > 0) {
          return found;
        }
      }
    }
    return NOTHING;
  }

  /** A module that only imports a name from `unit` is not where `unit` gets it. */
  private isTakenFrom(unit: Unit, referent: Referent, name: string): boolean {
    if (referent.kind !== "binding" || referent.unit.op(referent.term) !== Op.Import) {
      return false;
    }
    const entry = referent.unit.links.imports[referent.unit.first(referent.term)] as Import;
    const sources = entry.name === name ? this.resolver.program.locate(referent.unit, entry.specifier) : NOTHING;
    return referent.unit !== unit && sources.some((path) => path === unit.path);
  }

  private broughtIn(source: Value, name: string, { sharesScope }: Import): readonly Referent[] {
    if (!sharesScope || source.kind !== "module") {
      return this.resolver.members.of(source, name);
    }
    const units = source.paths.flatMap((path) => this.resolver.program.unitAt(path) ?? []);
    return gather(units, (unit) => this.inFile(unit, name));
  }

  /** A private name in a header is seen by the files that include it. */
  private isVisible({ symbol, unit }: Definition, from: Unit): boolean {
    return !symbol.isPrivate || unit === from || this.resolver.program.includes(from, unit);
  }

  private inSymbol(scope: Definition, name: string, isInnermost: boolean): readonly Referent[] {
    const { unit, symbol } = scope;
    if (isNamespace(symbol) && unit.rules.hasAbsolutePaths) {
      const own = declaredIn(unit, scope.index, name);
      const isFunction = (found: Referent): boolean => definitionIn(found)?.symbol.type === "function";
      if (unit.rules.namesIncludeArity && own.some(isFunction)) {
        return [...new Set([...own, ...this.inWildcards(unit, scope.index, name).filter(isFunction)])];
      }
      return own.length > 0 ? own : this.inWildcards(unit, scope.index, name);
    }
    if (isNamespace(symbol)) {
      const own = this.inOpenNamespace(scope, name);
      const found = own.length > 0 ? own : this.inWildcards(unit, scope.index, name);
      return found.length > 0 || unit.rules.sharedScope !== "global"
        ? found
        : this.inOuterNamespaces(unit, pathOf(scope), name, 1);
    }
    if (symbol.type === "enum-member") {
      return declaredIn(unit, scope.index, name);
    }
    const hasReceiver = isType(symbol) || symbol.type === "impl" || symbol.owner !== undefined;
    if (!hasReceiver || !(unit.rules.hasImplicitReceiver || isInnermost)) {
      return NOTHING;
    }
    if (!unit.rules.hasImplicitReceiver) {
      return declaredIn(unit, scope.index, name);
    }
    const found = gather(this.resolver.selfOf(scope), (self) => this.resolver.members.of(self, name)).filter(isFound);
    // Inside a type, its own name means the type and not its constructors.
    const isOwnName = (entry: Referent): boolean =>
      entry.kind === "bound" && entry.method.symbol.type === "constructor";
    const members = found.filter((entry) => !isOwnName(entry));
    return members.length > 0 || !symbol.owner ? members : this.inOuterNamespaces(unit, pathOf(scope), name, 1);
  }

  /** A function may have its body, or other overloads, in another block that opens the same namespace. */
  private inOpenNamespace(scope: Definition, name: string): readonly Referent[] {
    const { unit, symbol } = scope;
    const own = this.resolver.members.ofType(scope, name);
    const mayHaveOthers = own.some((found) => found.kind === "definition" && !isContainer(found.symbol));
    const isShared = mayHaveOthers && symbol.type === "namespace" && unit.rules.sharedScope === "global";
    return isShared ? [...new Set([...own, ...this.inNamespace(unit, pathOf(scope), name)])] : own;
  }

  private inFile(unit: Unit, name: string): readonly Referent[] {
    const own = declaredIn(unit, TOP_LEVEL, name);
    let found = own.length === 0 && unit.rules.sharedScope === "folder" ? this.inNamespace(unit, "", name) : own;
    found = found.length > 0 ? found : this.packagesNamed(unit, name, true);
    return found.length > 0 ? found : this.inWildcards(unit, TOP_LEVEL, name);
  }

  /**
   * The imports whose package declares this name. Those that are not likely to are looked at last, since each costs a
   * file. A package of another project is taken to have a likely name.
   */
  private packagesNamed(unit: Unit, name: string, isLikely: boolean): readonly Referent[] {
    const { likelyNames } = unit.rules;
    const terms = likelyNames && unit.declaredIn(TOP_LEVEL)?.get(DECLARED_NAME)?.terms;
    if (!likelyNames || !terms) {
      return NOTHING;
    }
    const { program } = this.resolver;
    const isNamedSo = (term: number): boolean => {
      const { specifier } = unit.links.imports[unit.first(term)] as Import;
      const names = program.layout.remember(`likely names ${specifier}`, () => likelyNames(specifier));
      if (names.includes(name) !== isLikely) {
        return false;
      }
      const declared = this.memberOfPackage(program.locate(unit, specifier))?.links.namespace;
      return declared ? declared[0] === name : isLikely;
    };
    return terms.filter(isNamedSo).map((term) => ({ kind: "binding", unit, term }));
  }

  private inImplicitImports(unit: Unit, name: string, module?: string): readonly Referent[] {
    const sources = unit.rules.implicitImports?.(name, unit.path, this.resolver.program.layout, module) ?? NOTHING;
    return gather(sources, (source) =>
      this.exported({ kind: "module", paths: [source.path], from: unit }, source.name).filter(isFound),
    );
  }

  /** What an import's path means where it starts from another module, and that module has it. */
  private atAnchor(unit: Unit, index: number): readonly Referent[] {
    const { resolver } = this;
    const { specifier } = unit.links.imports[index] as Import;
    const anchor = unit.rules.anchor?.(specifier, unit.path, resolver.program.layout);
    if (!anchor) {
      return NOTHING;
    }
    let found: readonly Referent[] = [{ kind: "module", paths: anchor.modules, from: unit }];
    for (const name of anchor.names) {
      found = found.length > 0 ? gather(resolver.valuesOf(found), (value) => resolver.members.of(value, name)) : found;
    }
    return found;
  }

  /** Stray files of another package, such as generators, share many a folder. */
  private memberOfPackage(paths: readonly string[]): Unit | undefined {
    const { program } = this.resolver;
    const isRegular = (path: string): boolean => {
      const links = program.unitAt(path)?.links;
      return links ? !links.entryPoint && links.buildCondition === undefined : program.isPending(path);
    };
    return program.unitAt(paths.find(isRegular) ?? paths.find((path) => !program.peek(path)?.links.entryPoint) ?? "");
  }

  private inGlobalFile(unit: Unit, name: string): readonly Referent[] {
    const imported = declaredIn(unit, TOP_LEVEL, name).filter((entry) => entry.kind === "binding");
    const path = pathOfFile(unit);
    let found: readonly Referent[] = imported.length > 0 ? imported : this.inNamespace(unit, path, name);
    found = found.length > 0 ? found : this.inWildcards(unit, TOP_LEVEL, name);
    found = found.length > 0 ? found : this.inOuterNamespaces(unit, path, name, 0);
    return found.length > 0 ? found : this.inProjectWideImports(unit, name);
  }

  /** A `global using` stands in one file and holds for all. */
  private inProjectWideImports(unit: Unit, name: string): readonly Referent[] {
    const { program } = this.resolver;
    const found = program
      .projectWideImporters(unit)
      .flatMap((other) => this.inWildcards(program.use(other), TOP_LEVEL, name, "isReexport"));
    return [...new Set(found)];
  }

  /** Searches the namespaces around `path`, down to those of `minDepth` parts. */
  private inOuterNamespaces(unit: Unit, path: string, name: string, minDepth: number): readonly Referent[] {
    const parts = path === "" ? [] : path.split(".");
    for (let depth = parts.length - 1; depth >= minDepth; depth--) {
      const found = this.inNamespace(unit, parts.slice(0, depth).join("."), name);
      if (found.length > 0) {
        return found;
      }
    }
    return NOTHING;
  }

  private exported({ paths, from }: Value & { kind: "module" }, name: string): readonly Referent[] {
    const { program } = this.resolver;
    if (from.rules.sharedScope === "folder") {
      const member = this.memberOfPackage(paths);
      return member ? this.inNamespace(member, "", name) : UNKNOWN;
    }
    return gather(paths, (path) => {
      const unit = program.unitAt(path);
      if (!unit) {
        return program.layout.has(path) ? UNKNOWN : NOTHING;
      }
      const isExplicit = unit.rules.hasExplicitExports;
      const own = declaredIn(unit, isExplicit ? EXPORTS : TOP_LEVEL, name);
      // `export *` passes on every name but the default.
      return own.length > 0 || name === WHOLE_MODULE || (isExplicit && name === "default")
        ? own
        : this.inWildcards(unit, TOP_LEVEL, name, isExplicit ? "isReexport" : "isWildcard");
    });
  }

  private submodule({ paths, from }: Value & { kind: "module" }, name: string): readonly Referent[] {
    const found = paths.flatMap((path) => from.rules.submodule?.(path, name, this.resolver.program.layout) ?? []);
    return found.length > 0 ? [{ kind: "module", paths: found, from }] : NOTHING;
  }
}

/** A wildcard import inside a function is treated as if it stood around the function. */
function outsideFunctions(unit: Unit, scope: number): number {
  const symbol = unit.facts.symbols[scope];
  return symbol && !isNamespace(symbol) ? outsideFunctions(unit, symbol.parent) : scope;
}
