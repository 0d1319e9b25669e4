/** Finds what a question points at outright: the symbols that it names, and the files of its paths and stack frames. */

import { type CodeSymbol, TOP_LEVEL } from "#core/model";
import { isCallable, isType, namePath, symbolAtLine } from "#core/symbols";
import type { Question, QuotedPath } from "./question.ts";
import type { Document } from "./term-index.ts";
import { countOf, partsOf, termOfWhole } from "./terms.ts";
import { rarityOf } from "./text-scores.ts";

/** For `Cart.total`, next to a bare `total`. */
const OWNED_NAME_FACTOR = 3;
/** For a constant or a field, next to a function or a type. */
const MINOR_NAME_FACTOR = 0.4;
/** For a dotted module name, next to a path. Examples import many modules that are not at fault. */
const MODULE_FACTOR = 0.4;
/** For each of the project's stack frames, next to the one inside it. */
const OUTER_FRAME_FACTOR = 0.7;

/** The file names that stand for their folder when a module is named. */
const FOLDER_MODULE = /\/(?:__init__|index|mod)$/;

export interface Quoted {
  /** The evidence of names, and of paths. */
  byName: number;
  byPath: number;
  /** By symbol index: the evidence of names, and of the lines of stack frames. */
  named: Map<number, number>;
  framed: Map<number, number>;
}

interface Definition {
  document: Document;
  symbol: number;
}

export function findQuoted(documents: readonly Document[], question: Question, folder: string): Map<Document, Quoted> {
  const found = new Map<Document, Quoted>();
  const quotedIn = (document: Document): Quoted =>
    found.getOrInsertComputed(document, () => ({ byName: 0, byPath: 0, named: new Map(), framed: new Map() }));

  for (const { definitions, weight } of namedDefinitions(documents, question)) {
    const byDocument = Map.groupBy(definitions, ({ document }) => document);
    const share = weight / byDocument.size;
    for (const [document, own] of byDocument) {
      const quoted = quotedIn(document);
      const symbols = own.map(({ symbol }) => document.facts?.symbols[symbol] as CodeSymbol);
      const evidence = share * (symbols.some((symbol) => isCallable(symbol) || isType(symbol)) ? 1 : MINOR_NAME_FACTOR);
      quoted.byName += evidence;
      for (const { symbol } of own) {
        quoted.named.set(symbol, (quoted.named.get(symbol) ?? 0) + evidence / Math.sqrt(own.length));
      }
    }
  }

  const files = new FileFinder(documents, folder);
  let nearerFrames = 0;
  for (const path of question.paths.toSorted((left, right) => (left.depth ?? 0) - (right.depth ?? 0))) {
    const matches = files.atPath(path);
    const evidence = (path.depth === undefined ? 1 : OUTER_FRAME_FACTOR ** nearerFrames) / matches.length;
    nearerFrames += Number(path.depth !== undefined && matches.length > 0);
    for (const document of matches) {
      const quoted = quotedIn(document);
      quoted.byPath = Math.max(quoted.byPath, evidence);
      const symbol = symbolAtLine(document.facts?.symbols ?? [], path.line ?? 0);
      if (symbol !== TOP_LEVEL) {
        quoted.framed.getOrInsert(symbol, evidence);
      }
    }
  }
  for (const { names } of question.names) {
    const matches = files.ofModule(names);
    for (const quoted of matches.map(quotedIn)) {
      quoted.byPath = Math.max(quoted.byPath, MODULE_FACTOR / matches.length);
    }
  }
  return found;
}

/** The definitions of each name that the question quotes. `Cart.total` prefers the `total` of a `Cart`. */
function namedDefinitions(
  documents: readonly Document[],
  question: Question,
): { definitions: Definition[]; weight: number }[] {
  const byName = new Map<string, Definition[]>(question.names.flatMap(({ names }) => names.map((name) => [name, []])));
  for (const document of documents) {
    const symbols = document.facts?.kind === "code" ? document.facts.symbols : [];
    for (let symbol = 0; symbol < symbols.length; symbol++) {
      byName.get((symbols[symbol] as CodeSymbol).name)?.push({ document, symbol });
    }
  }
  const best = new Map<string, { definitions: Definition[]; weight: number }>();
  for (const { names, weight } of question.names) {
    for (const [position, name] of names.entries()) {
      const all = byName.get(name) ?? [];
      const owner = names[position - 1];
      const owned = owner === undefined ? [] : all.filter((definition) => ownerOf(definition) === owner);
      const key = owned.length > 0 ? `${owner}.${name}` : name;
      const own = weight * (owned.length > 0 ? OWNED_NAME_FACTOR : 1);
      if (all.length > 0 && own > (best.get(key)?.weight ?? 0)) {
        best.set(key, { definitions: owned.length > 0 ? owned : all, weight: own });
      }
    }
  }
  // A name that is used all over says little about where the question's subject lies.
  return [...best].map(([key, { definitions, weight }]) => {
    const term = termOfWhole(partsOf(key.split(".").at(-1) ?? ""));
    const users = key.includes(".") ? 1 : documents.filter(({ body }) => countOf(body, term) > 0).length;
    return { definitions, weight: (weight * rarityOf(users, documents.length)) / rarityOf(1, documents.length) };
  });
}

function ownerOf({ document, symbol }: Definition): string | undefined {
  return namePath(document.facts?.symbols ?? [], symbol).at(-2);
}

/** Matches paths by their ends, because a report comes from a machine that keeps the project elsewhere. */
class FileFinder {
  private readonly byStem: ReadonlyMap<string, Document[]>;
  private readonly folderName: string;

  constructor(documents: readonly Document[], folder: string) {
    this.byStem = Map.groupBy(documents, ({ file }) => lastName(modulePath(file)));
    this.folderName = folder.split(/[\\/]/).at(-1) ?? "";
  }

  atPath({ names }: QuotedPath): Document[] {
    const candidates = this.byStem.get(lastName(modulePath(names.join("/")))) ?? [];
    const sharedWith = ({ file }: Document): number => {
      const own = [this.folderName, ...file.split("/")];
      const shared = sharedEnd(own, names);
      // Folders that differ on both sides make it another file of the same name.
      return shared >= Math.min(own.length - 1, names.length) || shared > 2 ? shared : 0;
    };
    return bestBy(candidates, sharedWith);
  }

  /** A dotted name such as `shop.cart.Cart` names a module by at least two of its parts. */
  ofModule(names: readonly string[]): Document[] {
    for (let length = names.length; length > 1; length--) {
      const module = names.slice(0, length);
      const matches = bestBy(this.byStem.get(module.at(-1) ?? "") ?? [], ({ file }) => {
        return sharedEnd([this.folderName, ...modulePath(file).split("/")], module) - 1;
      });
      if (matches.length > 0) {
        return matches;
      }
    }
    return [];
  }
}

function modulePath(file: string): string {
  return file.replace(/\.\w+$/, "").replace(FOLDER_MODULE, "");
}

function lastName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function sharedEnd(left: readonly string[], right: readonly string[]): number {
  let count = 0;
  while (count < left.length && left.at(-1 - count) === right.at(-1 - count)) {
    count++;
  }
  return count;
}

/** The documents with the highest score, if it is above zero. */
function bestBy(documents: readonly Document[], scoreOf: (document: Document) => number): Document[] {
  const byScore = Map.groupBy(documents, scoreOf);
  const best = Math.max(0, ...byScore.keys());
  return best > 0 ? (byScore.get(best) ?? []) : [];
}
