/** Fuses the template machinery that the grammar often fails on. Each function gives the token after what it read. */

import type { Draft } from "./draft.ts";
import { readUnit, readUnits } from "./units.ts";

/** `template <...> requires ...`, as often as it stands there. */
export function readTemplateHeads(draft: Draft, first: number, limit: number): number {
  let index = first;
  while (draft.text(index) === "template" && draft.text(index + 1) === "<") {
    const close = draft.closingAngle(index + 1) ?? index + 1;
    draft.fuse(index + 2, close - 1);
    index = draft.text(close + 1) === "requires" ? readConstraints(draft, close + 1, limit) : close + 1;
  }
  return index;
}

/** `first` is the word `requires`. */
export function readConstraints(draft: Draft, first: number, limit: number): number {
  let index = first;
  do {
    const operand = draft.text(index + 1) === "requires" ? draft.find(index, limit, "{") : index + 1;
    const name = draft.at(operand).isWord ? readUnit(draft, operand, limit) : undefined;
    index = name ? name.last + 1 : draft.after(operand);
  } while (draft.text(index) === "&&" || draft.text(index) === "||");
  draft.blank(first, index - 1);
  return index;
}

/** A `using` of any kind, a concept, or another name for a namespace. */
export function readAlias(draft: Draft, first: number, limit: number): number {
  const end = draft.find(first, limit, ";");
  const equals = draft.find(first, end, "=");
  if (equals < end && draft.text(equals - 1) !== "operator") {
    const units = readUnits(draft, equals + 1, end);
    const [type, another] = units.filter((unit) => unit.kind !== "pointer");
    draft.blank(first + 2, equals - 1);
    if (units.at(-1)?.last !== end - 1 || another || type?.kind === "call") {
      draft.fuse(equals + 1, end - 1);
    }
    return end + 1;
  }
  readUnits(draft, first + 1, end);
  for (const index of [first + 1, end - 1]) {
    if (draft.text(index) === "typename" || draft.text(index) === "...") {
      draft.blank(index);
    }
  }
  return end + 1;
}
