/**
 * Works each result out once, and keeps answers from depending on which questions came before them.
 *
 * A result that needs itself gets a stand-in, so what the results on a cycle come to depends on where the cycle was
 * entered. Only the one at the entrance is kept, and it serves only those who ask from outside the cycle. Cycles are
 * found as in Tarjan's algorithm for strongly connected components.
 */

import type { Unit } from "../unit.ts";
import type { Program } from "./program.ts";

/** Chains of definitions longer than this are given up on, which keeps the stack bounded. */
const MAX_DEPTH = 600;
const NONE_READ = 2 ** 30;

/** One kind of result for one file, by term or by symbol. */
type Results<Result> = (Result | Open | Cycle | undefined)[];

export interface Derivation<Result> {
  resultsIn(unit: Unit): unknown[];
  /** How many results a file can have. */
  countIn(unit: Unit): number;
  compute(unit: Unit, index: number): Result;
  standIn(unit: Unit, index: number): Result;
}

/** A result that is under way, or that rests on one that is. */
class Open {
  result: unknown = undefined;
  readonly serial: number;
  readonly results: Results<unknown>;
  readonly index: number;
  readonly replaces: Cycle | undefined;

  constructor(serial: number, results: Results<unknown>, index: number) {
    this.serial = serial;
    this.results = results;
    this.index = index;
    this.replaces = results[index] as Cycle | undefined;
  }
}

/** The result at which a cycle was entered. */
class Cycle {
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
  private readonly program: Program;
  /** Each stands at the position of its serial. */
  private readonly open: Open[] = [];
  /** The earliest open result that the current one has read. */
  private earliest = NONE_READ;

  constructor(program: Program) {
    this.program = program;
  }

  get<Result>(derivation: Derivation<Result>, unit: Unit, index: number): Result {
    const results = derivation.resultsIn(this.program.use(unit)) as Results<Result>;
    if (results.length === 0) {
      // An array that is written to far beyond its end turns into a hash table.
      results.length = derivation.countIn(unit);
    }
    const known = results[index];
    if (known instanceof Open) {
      this.earliest = Math.min(this.earliest, known.serial);
      return (known.result as Result | undefined) ?? derivation.standIn(unit, index);
    }
    if (known === undefined || (known instanceof Cycle && known.isEnteredElsewhere)) {
      return this.depth < MAX_DEPTH ? this.derive(derivation, unit, index, results) : derivation.standIn(unit, index);
    }
    return known instanceof Cycle ? (known.result as Result) : known;
  }

  private derive<Result>(derivation: Derivation<Result>, unit: Unit, index: number, results: Results<Result>): Result {
    const { program, earliest: outerEarliest } = this;
    const outerReader = program.reader;
    const current = new Open(this.open.length, results, index);
    this.open.push(current);
    results[index] = current;
    this.earliest = NONE_READ;
    program.reader = unit;
    this.depth++;
    const result = derivation.compute(unit, index);
    this.depth--;
    program.reader = outerReader;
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
      current.results[current.index] = current.replaces ?? new Cycle(result, members);
    }
    this.open.pop();
  }
}
