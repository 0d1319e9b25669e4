/** The files that names are resolved among, and who has relied on which of them. */

import type { FileFacts } from "#core/model";
import { languageById } from "#languages/registry";
import type { ProjectLayout } from "../layout.ts";
import { type Dependency, Derived, Unit } from "../unit.ts";
import { additionsIn, groupKey, SharedNames } from "./shared-names.ts";

export class World {
  readonly layout: ProjectLayout;
  /** The file whose term is being evaluated. It comes to depend on whatever is read meanwhile. */
  reader: Unit | undefined = undefined;
  /** Files that exist and were needed, but whose facts were not given. */
  readonly missed = new Set<string>();
  private readonly unitsByPath = new Map<string, Unit>();
  private readonly groups = new Map<string, SharedNames>();
  private readonly groupOfUnit = new Map<Unit, SharedNames>();
  private unitsByGroup: Map<string, Unit[]> | undefined;
  private readonly located = new Map<string, readonly string[]>();

  constructor(layout: ProjectLayout) {
    this.layout = layout;
  }

  /** In the order in which their files were first given. */
  get units(): Unit[] {
    return [...this.unitsByPath.values()];
  }

  peek(path: string): Unit | undefined {
    return this.unitsByPath.get(path);
  }

  /** Gives a file new facts, or none, and forgets what was derived from the old ones. */
  update(file: string, facts: FileFacts | undefined): boolean {
    const path = this.layout.pathOf(file);
    const old = this.unitsByPath.get(path);
    const rules = facts?.links && languageById(facts.language)?.resolution;
    if (old ? old.facts === facts : !rules) {
      return false;
    }
    const unit = facts?.links && rules ? new Unit(path, file, facts, facts.links, rules) : undefined;
    if (unit) {
      this.unitsByPath.set(path, unit);
    } else {
      this.unitsByPath.delete(path);
    }
    this.unitsByGroup = undefined;
    if (!old && this.missed.has(path)) {
      this.missed.clear();
      for (const other of this.unitsByPath.values()) {
        other.derived = new Derived();
      }
    }
    for (const changed of [old, unit]) {
      if (changed) {
        this.forget(changed);
        this.forgetGroupOf(changed);
      }
    }
    return true;
  }

  use<Used extends Dependency>(dependency: Used): Used {
    if (this.reader && this.reader !== (dependency as Dependency)) {
      dependency.dependents.add(this.reader);
    }
    return dependency;
  }

  /** Runs `derive` for a result that is kept with `unit`. */
  within<Result>(unit: Unit, derive: () => Result): Result {
    const outer = this.reader;
    this.reader = unit;
    const result = derive();
    this.reader = outer;
    return result;
  }

  unitAt(path: string): Unit | undefined {
    const unit = this.unitsByPath.get(path);
    if (!unit && this.layout.has(path)) {
      this.missed.add(path);
    }
    return unit && this.use(unit);
  }

  sharedNames(unit: Unit): SharedNames {
    const shared = this.groupOfUnit.getOrInsertComputed(unit, () => {
      const key = groupKey(unit);
      this.unitsByGroup ??= Map.groupBy(this.unitsByPath.values(), groupKey);
      return this.groups.getOrInsertComputed(key, () => new SharedNames(this.unitsByGroup?.get(key) ?? []));
    });
    return this.use(shared);
  }

  /** The files that an import names. */
  locate(unit: Unit, specifier: string): readonly string[] {
    const { locate, family } = unit.rules;
    const key = `${family} ${unit.rules.sharedScope === "folder" ? unit.folder : unit.path} ${specifier}`;
    return locate ? this.located.getOrInsertComputed(key, () => locate(specifier, unit.path, this.layout)) : [];
  }

  private forgetGroupOf(unit: Unit): void {
    const shared = this.groups.get(groupKey(unit));
    if (shared && (unit.rules.sharedScope !== "file" || additionsIn(unit).length > 0)) {
      this.groups.delete(groupKey(unit));
      this.groupOfUnit.clear();
      this.forget(shared);
    }
    this.groupOfUnit.delete(unit);
  }

  private forget(changed: Dependency): void {
    const waiting = [changed];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      for (const dependent of next.dependents) {
        dependent.derived = new Derived();
        waiting.push(dependent);
      }
      next.dependents.clear();
    }
  }
}
