/** The files that names are resolved among, and who has relied on which of them. */

import { valueAt } from "#core/maps";
import type { FileFacts } from "#core/model";
import { languageById } from "#languages/registry";
import type { ProjectLayout } from "../layout.ts";
import { type Dependency, Derived, Unit } from "../unit.ts";
import { groupFedBy, groupKey, SharedNames } from "./shared-names.ts";

export class World {
  readonly layout: ProjectLayout;
  /** The file whose term is being evaluated. It comes to depend on whatever is read meanwhile. */
  reader: Unit | undefined = undefined;
  /** Files that exist and were needed, but whose facts were not given. */
  readonly missed = new Set<string>();
  private readonly unitsByPath = new Map<string, Unit>();
  /** Those that have been asked for, by `groupKey`. */
  readonly groups = new Map<string, SharedNames>();
  private readonly groupOfUnit = new Map<Unit, SharedNames>();
  private readonly retired = new Set<Unit>();
  private unitsByGroup: Map<string, Unit[]> | undefined;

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
    if (old) {
      this.retire(old);
    }
    if (unit && this.groups.size > 0) {
      this.forgetGroup(groupFedBy(unit));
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
    return this.use(valueAt(this.groupOfUnit, unit, () => this.group(groupKey(unit))));
  }

  group(key: string): SharedNames {
    this.unitsByGroup ??= Map.groupBy(this.unitsByPath.values(), groupKey);
    return valueAt(this.groups, key, () => new SharedNames(this.unitsByGroup?.get(key) ?? []));
  }

  /** The files that an import names. */
  locate(unit: Unit, specifier: string): readonly string[] {
    return valueAt(unit.located, specifier, () => unit.rules.locate?.(specifier, unit.path, this.layout) ?? []);
  }

  forgetGroup(key: string | undefined): void {
    const shared = key === undefined ? undefined : this.groups.get(key);
    if (key !== undefined && shared) {
      this.groups.delete(key);
      this.groupOfUnit.clear();
      this.forget(shared);
    }
  }

  /** Drops what was derived from something, and what was derived from that. */
  forget(changed: Dependency): void {
    const waiting = [changed];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      for (const dependent of next.dependents) {
        dependent.derived = new Derived();
        waiting.push(dependent);
      }
      next.dependents.clear();
    }
  }

  private retire(old: Unit): void {
    this.forget(old);
    this.forgetGroup(groupFedBy(old));
    this.groupOfUnit.delete(old);
    this.retired.add(old);
  }

  /** Lets go of the replaced files, which whatever they once read would otherwise keep in memory. */
  sweep(): void {
    if (this.retired.size === 0) {
      return;
    }
    for (const { dependents } of [...this.unitsByPath.values(), ...this.groups.values()]) {
      for (const old of dependents.intersection(this.retired)) {
        dependents.delete(old);
      }
    }
    this.retired.clear();
  }
}
