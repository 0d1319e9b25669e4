/** A file's facts as the bytes that leave a worker and lie in the cache. */

import { deserialize, serialize } from "bun:jsc";
import type { Links } from "#core/links";
import type { CodeSymbol, FileFacts } from "#core/model";
import { hashOfName } from "#core/symbols";
import type { Parsed } from "./jobs.ts";

const MIN_TABLE_SYMBOLS = 100;
const MAX_INT16 = 2 ** 15 - 1;

type PackedTable = Omit<FileFacts, "symbols"> & { packedSymbols: Uint8Array };

function isMacroTable({ symbols, links }: FileFacts): boolean {
  const isEntry = ({ type }: CodeSymbol): boolean => type === "macro" || type === "imports";
  return symbols.length >= MIN_TABLE_SYMBOLS && !links?.namespace && symbols.every(isEntry);
}

function bytesOf(value: Parsed | PackedTable | CodeSymbol[]): Uint8Array {
  return serialize(value, { binaryType: "nodebuffer" });
}

/** References are the largest part of the links, and in most files all their numbers are small. */
function narrowed(links: Links): Links {
  const { references } = links;
  for (const number of references) {
    if (number > MAX_INT16) {
      return links;
    }
  }
  return { ...links, references: new Int16Array(references) };
}

export function toPayload(parsed: Parsed): Uint8Array {
  if (typeof parsed === "string" || !parsed.links) {
    return bytesOf(parsed);
  }
  const facts = { ...parsed, links: narrowed(parsed.links) };
  if (!isMacroTable(facts)) {
    return bytesOf(facts);
  }
  const { symbols, ...rest } = facts;
  const macroTable = Float64Array.from(symbols, ({ name }) => hashOfName(name)).sort();
  return bytesOf({ ...rest, macroTable, packedSymbols: Bun.zstdCompressSync(bytesOf(symbols), { level: 1 }) });
}

export function fromPayload(payload: Uint8Array): Parsed {
  const stored: Parsed | PackedTable = deserialize(payload);
  if (typeof stored === "string" || !("packedSymbols" in stored)) {
    return stored;
  }
  const { packedSymbols, ...rest } = stored;
  let symbols: CodeSymbol[] | undefined;
  return {
    ...rest,
    get symbols(): CodeSymbol[] {
      symbols ??= deserialize(Bun.zstdDecompressSync(packedSymbols)) as CodeSymbol[];
      return symbols;
    },
  };
}
