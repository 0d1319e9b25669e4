/** Finds a name among the files that hold only macros, and unpacks none but those that have it. */

import { bisect } from "#core/bisect";
import { hashOfName } from "#core/symbols";
import type { Definition, Unit } from "../unit.ts";

export class MacroTables {
  private readonly units: readonly Unit[];
  /** The hashes of all of them, in order. */
  private readonly hashes: Float64Array;
  private readonly found = new Map<string, Definition[]>();

  constructor(units: readonly Unit[]) {
    this.units = units;
    const tables = units.map(({ facts }) => facts.macroTable as Float64Array);
    this.hashes = new Float64Array(tables.reduce((sum, table) => sum + table.length, 0));
    let filled = 0;
    for (const table of tables) {
      this.hashes.set(table, filled);
      filled += table.length;
    }
    this.hashes.sort();
  }

  named(name: string): readonly Definition[] | undefined {
    const hash = this.units.length > 0 ? hashOfName(name) : 0;
    if (!holds(this.hashes, hash)) {
      return undefined;
    }
    return this.found.getOrInsertComputed(name, () =>
      this.units
        .filter(({ facts }) => holds(facts.macroTable as Float64Array, hash))
        .flatMap((unit) => unit.definitionsNamed(name).filter(({ symbol }) => symbol.type === "macro")),
    );
  }
}

function holds(sorted: Float64Array, hash: number): boolean {
  return sorted[bisect(sorted.length, (at) => (sorted[at] as number) < hash)] === hash;
}
