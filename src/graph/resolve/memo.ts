/**
 * Works each result out once, and keeps answers from depending on which questions came before them.
 *
 * A result that needs itself gets a stand-in, so what the results on a circle come to depends on where the circle was
 * entered. Only the one at the entrance is kept, and it serves only those who ask from outside the circle. Circles are
 * found as in Tarjan's algorithm for strongly connected components.
 */

import type { Unit } from "../unit.ts";
import type { World } from "./world.ts";

/** Chains of definitions longer than this are given up on, which keeps the stack bounded. */
const MAX_DEPTH = 600;
const NONE_READ = 2 ** 30;

/** One kind of result for one file, by term or by symbol. */
export type Results<Result> = (Result | Open | Circle | undefined)[];

export interface Derivation<Result> {
  resultsIn(unit: Unit): Results<Result>;
  compute(unit: Unit, index: number): Result;
  standIn(unit: Unit, index: number): Result;
}

/** A result that is under way, or that rests on one that is. */
class Open {
  result: unknown = undefined;
  readonly serial: number;
  readonly results: Results<unknown>;
  readonly index: number;
  readonly replaces: Circle | undefined;

  constructor(serial: number, results: Results<unknown>, index: number) {
    this.serial = serial;
    this.results = results;
    this.index = index;
    this.replaces = results[index] as Circle | undefined;
  }
}

/** The result at which a circle was entered. */
class Circle {
  readonly result: unknown;
  private readonly members: readonly Open[];

  constructor(result: unknown, members: readonly Open[]) {
    this.result = result;
    this.members = members;
  }

  get isEnteredElsewhere(): boolean {
    return this.members.some(({ results, index }) => results[index] instanceof Open);
  }
}

export class Memo {
  /** How many results are under way. */
  depth = 0;
  private readonly world: World;
  /** Each stands at the position of its serial. */
  private readonly open: Open[] = [];
  /** The earliest open result that the current one has read. */
  private earliest = NONE_READ;

  constructor(world: World) {
    this.world = world;
  }

  get<Result>(derivation: Derivation<Result>, unit: Unit, index: number): Result {
    const results = derivation.resultsIn(this.world.use(unit));
    const known = results[index];
    if (known instanceof Open) {
      this.earliest = Math.min(this.earliest, known.serial);
      return (known.result as Result | undefined) ?? derivation.standIn(unit, index);
    }
    if (known === undefined || (known instanceof Circle && known.isEnteredElsewhere)) {
      return this.depth < MAX_DEPTH ? this.derive(derivation, unit, index, results) : derivation.standIn(unit, index);
    }
    return known instanceof Circle ? (known.result as Result) : known;
  }

  private derive<Result>(derivation: Derivation<Result>, unit: Unit, index: number, results: Results<Result>): Result {
    const { world, earliest: outerEarliest } = this;
    const outerReader = world.reader;
    const current = new Open(this.open.length, results, index);
    this.open.push(current);
    results[index] = current;
    this.earliest = NONE_READ;
    world.reader = unit;
    this.depth++;
    const result = derivation.compute(unit, index);
    this.depth--;
    world.reader = outerReader;
    if (this.earliest < current.serial) {
      current.result = result;
      this.earliest = Math.min(this.earliest, outerEarliest);
    } else {
      this.settle(current, result);
      this.earliest = outerEarliest;
    }
    return result;
  }

  private settle(current: Open, result: unknown): void {
    if (this.open.length === current.serial + 1) {
      current.results[current.index] = current.replaces ?? result;
    } else {
      const members = this.open.splice(current.serial + 1);
      for (const { results, index, replaces } of members) {
        results[index] = replaces;
      }
      current.results[current.index] = current.replaces ?? new Circle(result, members);
    }
    this.open.pop();
  }
}
