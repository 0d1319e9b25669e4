/** Where each name of a file stands and what it does there, and what each call is given. */

import { bisect } from "./bisect.ts";
import type { Span } from "./model.ts";

export enum Role {
  /** A name that is looked up. Its index is a row of the file's references. */
  Reference,
  /** The name of a symbol, which is its index. */
  Definition,
  /** A name that is declared outside functions, or where nothing can use it. Its index is among the bindings. */
  Binding,
  /** The declaration or a use of a local. Those of one local have one index. */
  Local,
  /** The name of a keyword argument whose call is not known. */
  Label,
  /** A key of an object whose type is not known. */
  Key,
  /** A member of a literal, or of another value that is the language's own. */
  BuiltinMember,
  /** The module as an import spells it. Its index is that of the import. */
  Specifier,
  Comment,
  String,
  /** What a file holds besides its code, such as the template of a component. */
  Text,
  /** `key: name` in an object or a pattern, or the shorthand for `name: name`. */
  Pair,
  /** The statement that makes an import, which is its index. */
  Import,
  /** Code that is prepared for a name to be missing or a call to be wrong. */
  Guarded,
}

export const NO_INDEX = -1;

/** An occurrence is four integers: its start, its end, its role and its index. Strings may hold other occurrences. */
export const OCCURRENCE_WIDTH = 4;

export enum ArgumentForm {
  Expression,
  String,
  Number,
  /** It stands for any number of arguments. */
  Spread,
  Type,
}

/** An argument is seven integers: its call's row in the references, its start, end, term, form, label and literal. */
export const ARGUMENT_WIDTH = 7;

export interface Occurrences {
  /** Ordered by start. */
  rows: Int32Array;
  /** Ordered by call. */
  arguments: Int32Array;
  /** The labels and literals of the arguments. */
  texts: string[];
}

export interface Occurrence extends Span {
  role: Role;
  index: number;
}

export interface Argument extends Span {
  term: number;
  form: ArgumentForm;
  /** The parameter that it names. */
  label?: string;
  /** A number as it is written, or a short string without its quotes. */
  literal?: string;
}

/** For each of some ascending offsets, the occurrences that cover it, outermost first. */
export function occurrencesAt({ rows }: Occurrences, offsets: readonly number[]): Occurrence[][] {
  let row = 0;
  let open: Occurrence[] = [];
  return offsets.map((offset) => {
    open = open.filter(({ end }) => end > offset);
    for (; row < rows.length && (rows[row] as number) <= offset; row += OCCURRENCE_WIDTH) {
      if ((rows[row + 1] as number) > offset) {
        const [start = 0, end = 0, role = 0, index = 0] = rows.subarray(row, row + OCCURRENCE_WIDTH);
        open.push({ start, end, role, index });
      }
    }
    return open;
  });
}

export function occurrencesIn({ rows }: Occurrences, wanted: Role): Occurrence[] {
  const found: Occurrence[] = [];
  for (let row = 0; row < rows.length; row += OCCURRENCE_WIDTH) {
    if (rows[row + 2] === wanted) {
      const [start = 0, end = 0, role = 0, index = 0] = rows.subarray(row, row + OCCURRENCE_WIDTH);
      found.push({ start, end, role, index });
    }
  }
  return found;
}

/** The rows of the calls that have an argument whose term passes a test. */
export function callsGiven({ arguments: rows }: Occurrences, isWanted: (term: number) => boolean): number[] {
  const calls = new Set<number>();
  for (let row = 0; row < rows.length; row += ARGUMENT_WIDTH) {
    if (isWanted(rows[row + 3] as number)) {
      calls.add(rows[row] as number);
    }
  }
  return [...calls];
}

/** The type arguments and the arguments of the call in a row of the references, as they are written. */
export function argumentsOf({ arguments: rows, texts }: Occurrences, call: number): Argument[] {
  const first = bisect(rows.length / ARGUMENT_WIDTH, (at) => (rows[at * ARGUMENT_WIDTH] as number) < call);
  const found: Argument[] = [];
  for (let row = first * ARGUMENT_WIDTH; rows[row] === call; row += ARGUMENT_WIDTH) {
    const [, start = 0, end = 0, term = 0, form = 0, label = 0, literal = 0] = rows.subarray(row, row + ARGUMENT_WIDTH);
    found.push({ start, end, term, form, label: texts[label], literal: texts[literal] });
  }
  return found;
}
