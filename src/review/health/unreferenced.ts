/**
 * Finds private functions and types that nothing names.
 *
 * This goes by words, not by resolved references: a name in a string, a template or a language that we cannot parse
 * keeps its definition alive. Advice to delete code must err on the side of silence.
 */

import type { CodeSymbol, FileFacts } from "#core/model";
import { isType } from "#core/symbols";
import type { Task } from "#core/task";
import { languageById } from "#languages/registry";
import { type Tree, textIn } from "../snapshot.ts";
import { judgedSymbols, type Located } from "./located.ts";
import type { MentionCounter } from "./mentions.ts";
import { fragmentHashes, WordFinder, wordHash } from "./words.ts";

const CALLED_FROM_OUTSIDE = /^(?:override|virtual|abstract|extern|native|external|export|declare|implicit|given)\b/;
/** A plain word, perhaps with the marks that some languages put around one. */
const PLAIN_NAME = /^[#$]?(\w+)[?!=]?$/;
/** Hooks that a runtime or a library calls, by convention. */
const HOOK_NAME = /^main$|^_.*_$/;
/** A comment with no space after its marks speaks to a tool, which may export the definition. */
const DIRECTIVE_COMMENT = /^\s*\/\/\w/m;
/** What follows the body of a type that is used on the spot, as in `struct Entry { ... } table[8];`. */
const DECLARATOR = /\}[ \t]*[\w*][^{}]*$/;

export interface Suspect extends Located {
  word: string;
}

function mayBeUnreferenced(symbol: CodeSymbol): boolean {
  const isJudgedKind = symbol.type === "function" || symbol.type === "method" || isType(symbol);
  const isMarked = symbol.decorators || symbol.modifiers?.some((modifier) => CALLED_FROM_OUTSIDE.test(modifier));
  return symbol.isPrivate === true && isJudgedKind && !isMarked && !symbol.isLocal && !symbol.isDeclaration;
}

/** A base from another project may call the method, unless the language rules that out. */
function mayOverride({ facts, symbol }: Located): boolean {
  const typesOf = (index: number): { bases?: unknown[]; arity?: unknown } | undefined =>
    facts.links?.types.find((types) => types.symbol === index);
  const parent = facts.symbols[symbol.parent];
  const isSealed = symbol.name.startsWith("#") || symbol.modifiers?.includes("private");
  const hasBases = typesOf(symbol.parent)?.bases?.length || (parent?.type === "class" && parent.signature);
  // A module's methods end up in whichever class includes it.
  const isMixedIn = parent?.type === "module" || parent?.type === "trait";
  const isOpen = !isSealed || /^<\s*\w[^>]*$/.test(parent?.signature ?? "");
  return symbol.type === "method" && (isMixedIn || (Boolean(hasBases) && isOpen));
}

/** Where it is not what makes a name private, a leading underscore says that being unused is intended. */
function isUnusedOnPurpose({ facts, symbol }: Located): boolean {
  const isPlainlyPrivate = ({ isPrivate, name }: CodeSymbol): boolean => isPrivate === true && !name.startsWith("_");
  return symbol.type === "function" && symbol.name.startsWith("_") && facts.symbols.some(isPlainlyPrivate);
}

/** Those that the code of these same files never names. Only they are worth a search of the whole project. */
export function suspectsIn(files: ReadonlyMap<string, FileFacts>): Suspect[] {
  const byName = Map.groupBy(judgedSymbols(files, mayBeUnreferenced), ({ symbol }) => symbol.name);
  for (const { links } of files.values()) {
    for (const name of links?.names ?? []) {
      byName.delete(name);
    }
  }
  return [...byName.values()].flat().flatMap((located) => {
    const { name } = located.symbol;
    const word = PLAIN_NAME.exec(name)?.[1];
    const isHook = HOOK_NAME.test(name) || languageById(located.facts.language)?.resolution?.isCalledImplicitly?.(name);
    return word === undefined || isHook || mayOverride(located) || isUnusedOnPurpose(located)
      ? []
      : [{ ...located, word }];
  });
}

/** The suspects whose name stands nowhere in the tree but in their own text. Nothing if time ran out. */
export async function confirmUnreferenced(
  suspects: readonly Suspect[],
  tree: Tree,
  counter: MentionCounter,
  task: Task,
): Promise<Located[] | undefined> {
  if (suspects.length === 0) {
    return [];
  }
  const hashes = suspects.flatMap(({ word }) => [wordHash(word), ...fragmentHashes(word)]);
  const counts = await counter.count(tree, hashes, task);
  const finder = new WordFinder(hashes);
  const texts = new Map<string, string>();
  const isUnreferenced = ({ file, symbol, word }: Suspect): boolean => {
    const text = texts.getOrInsertComputed(file, () => textIn(tree, file));
    const start = symbol.commentStart ?? symbol.start;
    const own = finder.find(Buffer.from(text.slice(start, symbol.end))).filter((hash) => hash === wordHash(word));
    const isBuilt = fragmentHashes(word).some((hash) => counts?.has(hash));
    const hasDirective = DIRECTIVE_COMMENT.test(text.slice(start, symbol.start));
    const lineEnd = text.indexOf("\n", symbol.end);
    const lastLine = text.slice(text.lastIndexOf("\n", symbol.end - 1), lineEnd < 0 ? undefined : lineEnd);
    const hasDeclarator = isType(symbol) && DECLARATOR.test(lastLine);
    return !hasDeclarator && own.length === counts?.get(wordHash(word)) && !isBuilt && !hasDirective;
  };
  return counts && suspects.filter(isUnreferenced);
}
