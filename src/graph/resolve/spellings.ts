/** Where a language ignores the case of methods' names, a call may spell one differently from its definition. */

import { Op, TERM_WIDTH } from "#core/links";
import { isCallable } from "#core/symbols";
import type { Definition, Unit } from "../unit.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Program } from "./program.ts";
import { definitionIn } from "./values.ts";

function areAlike(left: string, right: string): boolean {
  return left.length === right.length && left.toLowerCase() === right.toLowerCase();
}

function isCalled(unit: Unit, callee: number): boolean {
  for (let term = callee + 1; term < unit.links.terms.length / TERM_WIDTH; term++) {
    if (unit.op(term) === Op.Call && unit.first(term) === callee) {
      return true;
    }
  }
  return false;
}

/** Whether a term calls a method of this name, in whatever case. Fields and constants keep theirs. */
export function callsInAnyCase(unit: Unit, term: number, name: string): boolean {
  const isMember = unit.rules.ignoresMethodCase === true && unit.op(term) === Op.Member;
  return isMember && areAlike(unit.nameIn(term), name) && isCalled(unit, term);
}

/** The ways in which the project's code spells a method's name. */
export function spellingsOf({ symbol, unit, isMember }: Definition, program: Program): string[] {
  const { ignoresMethodCase, family } = unit.rules;
  if (!ignoresMethodCase || !isMember || !isCallable(symbol)) {
    return [];
  }
  const pattern = new RegExp(String.raw`(?:->|::)\s*${RegExp.escape(symbol.name)}\b`, "i");
  const units = program.unitsHolding({ word: "", family, pattern });
  return [...new Set(units.flatMap(({ names }) => names.filter((name) => areAlike(name, symbol.name))))];
}

/** The name in a `Member` term, as the nearest type that has the member spells it. */
export function declaredSpelling(resolver: Evaluator, unit: Unit, term: number): string {
  const written = unit.nameIn(term);
  if (!unit.rules.ignoresMethodCase) {
    return written;
  }
  const { members } = resolver;
  const types = resolver
    .values(unit, unit.first(term))
    .flatMap((value) =>
      value.kind === "instance" || value.kind === "super" ? value.type : (definitionIn(value) ?? []),
    );
  for (const type of types.flatMap((own) => members.lineageOf(own))) {
    for (const [name, entries] of members.ownMembers(type)) {
      const isMethod = (): boolean => entries.some((entry) => entry.kind === "definition" && isCallable(entry.symbol));
      if (areAlike(name, written) && isMethod()) {
        return name === written || isCalled(unit, term) ? name : written;
      }
    }
  }
  return written;
}
