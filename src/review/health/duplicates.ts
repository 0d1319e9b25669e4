/** Finds functions whose parameters and bodies are the same, apart from layout and comments. */

import { dirname } from "node:path/posix";
import type { CodeSymbol, FileFacts } from "#core/model";
import { languageById } from "#languages/registry";
import { judgedSymbols, type Located, lineCountOf, nameOf } from "./located.ts";

/** A shorter body without a branch is an accessor or a delegation, which is simpler repeated than shared. */
const MIN_STRAIGHT_LENGTH = 100;

function isSubstantial({ start, end, name, signature, decorators, branches }: CodeSymbol): boolean {
  const header = [name, signature, decorators].join("");
  return branches !== undefined || end - start - header.length >= MIN_STRAIGHT_LENGTH;
}

/** Where a name can be defined only once, two definitions of it are for different builds, and cannot be merged. */
function variantKey(located: Located): string {
  const scope = languageById(located.facts.language)?.resolution?.sharedScope ?? "file";
  return `${scope === "file" ? located.file : dirname(located.file)} ${nameOf(located)}`;
}

/** Groups of two or more, those that waste the most lines first. */
export function findDuplicates(files: ReadonlyMap<string, FileFacts>, minLines: number): Located[][] {
  const functions = judgedSymbols(
    files,
    (symbol) =>
      symbol.bodyHash !== undefined && symbol.type !== "constructor" && !symbol.isDeclaration && isSubstantial(symbol),
  );
  const groups = Map.groupBy(
    functions.filter((located) => lineCountOf(located) >= minLines),
    ({ symbol }) => symbol.bodyHash,
  );
  const wasted = ([first, ...copies]: readonly Located[]): number => (first ? lineCountOf(first) * copies.length : 0);
  return [...groups.values()]
    .filter((group) => group.length > 1)
    .map((group) => [...Map.groupBy(group, variantKey).values()].map(([first]) => first as Located))
    .filter((group) => group.length > 1)
    .sort((left, right) => wasted(right) - wasted(left));
}
