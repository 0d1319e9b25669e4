/**
 * Finds private functions and types that nothing names.
 *
 * This goes by words, not by resolved references: a name in a string, a template or a language that we cannot parse
 * keeps its definition alive. Advice to delete code must err on the side of silence.
 */

import { namesIn } from "#core/links";
import type { CodeSymbol, FileFacts } from "#core/model";
import { isType } from "#core/symbols";
import type { Task } from "#core/task";
import { isFoundByFramework } from "#frameworks/callbacks";
import { languageById } from "#languages/registry";
import { isMarkedAsReached, isReachedInText, mayBeReachedUnnamed } from "#languages/shared/reachability";
import { type FileSource, textIn } from "#project/source";
import type { WordSearch } from "#project/words/search";
import { offsetsOfWord } from "#text/words";
import { judgedSymbols, type Located } from "./located.ts";

/** A plain word, perhaps with the marks that some languages put around one. */
const PLAIN_NAME = /^[#$]?([\p{L}\p{N}\p{M}_]+)[?!=]?$/u;

export interface Suspect extends Located {
  word: string;
}

function mayBeUnreferenced(symbol: CodeSymbol): boolean {
  const isJudgedKind = symbol.type === "function" || symbol.type === "method" || isType(symbol);
  return (
    symbol.isPrivate === true && isJudgedKind && !isMarkedAsReached(symbol) && !symbol.isLocal && !symbol.isDeclaration
  );
}

/** Those that the code of these same files never names. Only they are worth a search of the whole project. */
export function suspectsIn(files: ReadonlyMap<string, FileFacts>): Suspect[] {
  const byName = Map.groupBy(judgedSymbols(files, mayBeUnreferenced), ({ symbol }) => symbol.name);
  for (const { links } of files.values()) {
    for (const name of namesIn(links)) {
      byName.delete(name);
    }
  }
  return [...byName.values()].flat().flatMap((located) => {
    const word = PLAIN_NAME.exec(located.symbol.name)?.[1];
    const { file, facts, symbol } = located;
    const family = languageById(facts.language)?.resolution?.family;
    const isReached =
      mayBeReachedUnnamed(facts, symbol) || isFoundByFramework(family, { file, symbol, symbols: facts.symbols });
    return word === undefined || isReached ? [] : [{ ...located, word }];
  });
}

/** The beginnings and ends from which a program could build the word: `"_on_%s"`, `f"{kind}_handler"`, `on_##kind`. */
function fragmentsOf(word: string): Omit<WordSearch, "among">[] {
  return [...word.matchAll(/(?<=[^_])_(?=[^_])/g)].flatMap(({ index }) => {
    const [start, end] = [word.slice(0, index + 1), word.slice(index)];
    return [
      { word: start, pattern: new RegExp(`${start}[%{#$"'\`]`) },
      { word: end, pattern: new RegExp(`[}#"'\`]${end}`) },
      { word: `s${end}`, pattern: new RegExp(`%s${end}`) },
    ];
  });
}

/** The suspects whose name stands in no file of the source but in their own text. Nothing if time ran out. */
export async function confirmUnreferenced(
  suspects: readonly Suspect[],
  source: FileSource,
  task: Task,
  among = source.files,
): Promise<Located[] | undefined> {
  const texts = new Map<string, string>();
  const unnamedAtHome = suspects.filter(({ file, symbol, word }) => {
    const text = texts.getOrInsertComputed(file, () => textIn(source, file));
    const start = symbol.commentStart ?? symbol.start;
    return offsetsOfWord(text, word).every((at) => start <= at && at < symbol.end) && !isReachedInText(symbol, text);
  });
  const keyOf = ({ word, pattern }: Omit<WordSearch, "among">): string => `${word} ${pattern}`;
  const sought = unnamedAtHome.flatMap(({ word }) => [{ word }, ...fragmentsOf(word)]);
  const searches = new Map(sought.map((search) => [keyOf(search), { ...search, among }]));
  const { files, gaps } = await source.mentioning([...searches.values()], task);
  const holders = new Map([...searches.keys()].map((key, position) => [key, files[position]]));
  const isUnreferenced = ({ file, word }: Suspect): boolean =>
    holders.get(keyOf({ word }))?.every((holder) => holder === file) === true &&
    fragmentsOf(word).every((fragment) => holders.get(keyOf(fragment))?.length === 0);
  // A partial search would make used names look unused.
  const isPartial = gaps.values().some((gap) => gap === "not reached in time" || gap === "timed out");
  return isPartial ? undefined : unnamedAtHome.filter(isUnreferenced);
}
