/** Follows imports from a project's entry points, to learn which files and exports are in use. */

import { EXPORTS, type Import, WHOLE_MODULE } from "#core/links";
import { isLoadedByConvention, isToolSettings } from "#frameworks/conventions";
import type { Graph } from "#graph/graph";
import type { Unit } from "#graph/unit";
import { languageOfPath } from "#languages/registry";
import { declaredEntryPoints, routeEntryPoints } from "#project/entry-points";
import { ProjectFiles } from "#project/project-files";
import { textIn } from "#project/source";
import { atAnyDepth, globFilter } from "#workspace/walk/filters";
import { NamedFiles } from "./named-files.ts";
import type { Snapshot } from "./snapshot.ts";

/** These list the files of a project, or its history, and use none of them. */
const MERE_LIST =
  /(?:^|\/)(?:change(?:log|s)[^/]*|[^/]*[.-]lock(?:\.\w+)?|\.\w*ignore|CODEOWNERS|[^/]*\.(?:pot?|map|snap|svg))$/i;
const LISTS_FOLDERS = /\b(?:readdir|glob|listdir|iter_modules|autoload|import_module)|\brequire\([^"')]*[+`$]/i;

export class Reach {
  readonly files = new Set<Unit>();
  /** The families of languages in which some entry point is known. In others, all would seem unused. */
  readonly families = new Set<string>();
  private readonly graph: Graph;
  /** The files of which any export may be used. */
  private readonly open = new Set<Unit>();
  private readonly taken = new Map<Unit, Set<string>>();
  private readonly waiting: Unit[] = [];

  constructor(graph: Graph) {
    this.graph = graph;
  }

  isUsed(unit: Unit, name: string): boolean {
    return this.open.has(unit) || this.taken.get(unit)?.has(name) === true;
  }

  /** Gives the files that it newly reached. */
  enter(entries: Iterable<Unit>): Unit[] {
    const reached: Unit[] = [];
    for (const unit of entries) {
      this.takeAll(unit);
    }
    for (let unit = this.waiting.pop(); unit; unit = this.waiting.pop()) {
      reached.push(unit);
      this.followImports(unit);
    }
    return reached;
  }

  private load(unit: Unit): void {
    if (!this.files.has(unit)) {
      this.files.add(unit);
      this.waiting.push(unit);
    }
  }

  private followImports(unit: Unit): void {
    const { graph } = this;
    for (const { entry, loads } of graph.importsOf(unit)) {
      for (const other of loads) {
        this.follow(entry, other);
      }
    }
    const names = unit.rules.implicitImports ? unit.names : [];
    for (const { path, name } of names.flatMap(
      (one) => unit.rules.implicitImports?.(one, unit.path, graph.layout) ?? [],
    )) {
      const other = graph.unitOf(graph.layout.fileOf(path));
      if (other && other !== unit && other.declaredIn(EXPORTS)?.has(name)) {
        this.take(other, name);
      }
    }
  }

  /** A module that is taken as a whole may be asked for any name. */
  private follow({ name, isReexport }: Import, other: Unit): void {
    if (isReexport) {
      this.load(other);
    } else if (name === undefined) {
      this.takeAll(other);
    } else {
      this.take(other, name);
    }
  }

  private passedOn(unit: Unit): Unit[] {
    return this.graph.importsOf(unit).flatMap(({ entry, loads }) => (entry.isReexport ? loads : []));
  }

  private take(start: Unit, name: string): void {
    const holders = [start];
    for (const unit of holders) {
      const taken = this.taken.getOrInsert(unit, new Set());
      const isOwn = unit.declaredIn(EXPORTS)?.has(name) === true;
      this.load(unit);
      if (!isOwn && name === "default") {
        // The default of a CommonJS module is all that it exports.
        this.takeAll(unit);
      } else if (!isOwn && !taken.has(name)) {
        holders.push(...this.passedOn(unit));
      }
      taken.add(name).add(WHOLE_MODULE);
    }
  }

  private takeAll(start: Unit): void {
    const holders = [start];
    for (const unit of holders) {
      this.load(unit);
      if (!this.open.has(unit)) {
        this.open.add(unit);
        holders.push(...this.passedOn(unit));
      }
    }
  }
}

export function isTraced(unit: Unit): boolean {
  return unit.facts.kind === "code" && unit.rules.offeredFiles !== undefined;
}

function declaredEntries({ source, setting }: Snapshot, graph: Graph): Unit[] {
  const { entries, rules } = setting.settings;
  const globs = [...entries, ...rules["unused-export"].entries, ...rules["unused-file"].entries];
  const filters = globs.map((glob) => globFilter(atAnyDepth(glob)));
  const { layout } = source;
  const offering = new Set(graph.units.map((unit) => unit.rules.offeredFiles));
  const files = [
    ...source.files.filter((file) => filters.some((fits) => fits(file))),
    ...declaredEntryPoints(source).map(({ file }) => file),
    ...routeEntryPoints(source),
    ...[...offering].flatMap((offered) => offered?.(layout) ?? []).map((path) => layout.fileOf(path)),
  ];
  return [...files.flatMap((file) => graph.unitOf(file) ?? []), ...graph.units.filter(({ links }) => links.entryPoint)];
}

/** Where a manifest or a tool's settings name a file, its exports may be used. Other text only keeps it alive. */
function followNames(snapshot: Snapshot, graph: Graph, reach: Reach): void {
  const { source, searchable } = snapshot;
  const named = new NamedFiles(graph.units.filter(isTraced).map(({ file }) => file));
  const holders = searchable.filter((file) => {
    const unit = graph.unitOf(file);
    return !MERE_LIST.test(file) && languageOfPath(file)?.kind !== "image" && (!unit || reach.files.has(unit));
  });
  for (const holder of holders) {
    const unit = graph.unitOf(holder);
    const text = textIn(source, holder);
    const followed = unit ? graph.importsOf(unit).filter(({ loads }) => loads.length > 0) : [];
    const imports = new Set(followed.map(({ entry }) => entry.specifier));
    const isSettings = isToolSettings(holder) || (!unit && languageOfPath(holder)?.kind !== "prose");
    const files = named.in(text, holder, imports, unit !== undefined && LISTS_FOLDERS.test(text));
    const units = files.flatMap((file) => graph.unitOf(file) ?? []);
    for (const { rules } of isSettings ? units : []) {
      reach.families.add(rules.family);
    }
    holders.push(...reach.enter(units.filter((one) => isSettings || !reach.files.has(one))).map(({ file }) => file));
  }
}

/** Use it through `snapshot.once(reachOf)`. */
export async function reachOf(snapshot: Snapshot): Promise<Reach> {
  const graph = await snapshot.graph();
  const reach = new Reach(graph);
  const project = new ProjectFiles(snapshot.source);
  const declared = declaredEntries(snapshot, graph);
  for (const { rules } of declared) {
    reach.families.add(rules.family);
  }
  const isTakenAsUsed = (unit: Unit): boolean =>
    !unit.isOwnCode || !isTraced(unit) || isLoadedByConvention(unit.file, project);
  reach.enter([...declared, ...graph.units.filter(isTakenAsUsed)]);
  followNames(snapshot, graph, reach);
  return reach;
}
