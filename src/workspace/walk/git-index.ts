/** Reads the tracked paths from git's index, as `gitformat-index` describes it: versions 2 to 4, split or not. */

import { join } from "node:path";
import { readBytes } from "../read.ts";

const MAX_INDEX_BYTES = 500 * 1024 * 1024;
const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const FLAG_BYTES = 2;
const HAS_MORE_FLAGS = 0x4000;
const ENTRY_ALIGNMENT = 8;
const PREFIX_COMPRESSED_VERSION = 4;
const EXTENSION_HEADER_BYTES = 8;
const WORD_BITS = 64;
const WORD_BYTES = 8;

interface IndexFile {
  paths: string[];
  /** The extension through which a split index names its shared part. */
  link?: Buffer;
}

/** Byte strings, in no certain order. A missing or damaged index tracks nothing. */
export function readTrackedPaths(gitFolder: string, hashBytes: number): string[] {
  try {
    const { paths, link } = readIndexFile(join(gitFolder, "index"), hashBytes);
    if (!link) {
      return paths;
    }
    const shared = readIndexFile(join(gitFolder, `sharedindex.${link.toString("hex", 0, hashBytes)}`), hashBytes);
    const deleted = setBits(link.subarray(hashBytes), shared.paths.length);
    // An entry that only replaces a shared one has no path of its own.
    return [...shared.paths.filter((_path, position) => !deleted.has(position)), ...paths.filter(Boolean)];
  } catch (error) {
    if (error instanceof RangeError) {
      return [];
    }
    throw error;
  }
}

function readIndexFile(path: string, hashBytes: number): IndexFile {
  const bytes = readBytes(path, MAX_INDEX_BYTES);
  if (typeof bytes === "string" || bytes.toString("latin1", 0, 4) !== "DIRC") {
    return { paths: [] };
  }
  const text = bytes.toString("latin1");
  const isCompressed = bytes.readUInt32BE(4) === PREFIX_COMPRESSED_VERSION;
  const paths: string[] = [];
  let at = HEADER_BYTES;
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const flagsAt = at + STAT_BYTES + hashBytes;
    let nameAt = flagsAt + FLAG_BYTES * (bytes.readUInt16BE(flagsAt) & HAS_MORE_FLAGS ? 2 : 1);
    let prefix = "";
    if (isCompressed) {
      const dropped = readVariableInteger(bytes, nameAt);
      const previous = paths.at(-1) ?? "";
      prefix = previous.slice(0, previous.length - dropped.value);
      nameAt = dropped.end;
    }
    const nameEnd = text.indexOf("\0", nameAt);
    if (nameEnd < 0) {
      throw new RangeError("The index ends inside an entry.");
    }
    paths.push(prefix + text.slice(nameAt, nameEnd));
    at = isCompressed ? nameEnd + 1 : nameEnd + ENTRY_ALIGNMENT - ((nameEnd - at) % ENTRY_ALIGNMENT);
  }
  while (at + EXTENSION_HEADER_BYTES <= bytes.length - hashBytes) {
    const start = at + EXTENSION_HEADER_BYTES;
    const end = start + bytes.readUInt32BE(at + 4);
    if (text.startsWith("link", at)) {
      return { paths, link: bytes.subarray(start, end) };
    }
    at = end;
  }
  return { paths };
}

/** Seven bits a byte, the highest first; each further byte also adds one, so that no number has two spellings. */
function readVariableInteger(bytes: Buffer, start: number): { value: number; end: number } {
  let value = -1;
  for (let at = start; ; at++) {
    const byte = bytes.readUInt8(at);
    value = (value + 1) * 0x80 + (byte & 0x7f);
    if (byte < 0x80) {
      return { value, end: at + 1 };
    }
  }
}

/** The positions below `limit` that an EWAH bitmap sets. Each marker word gives a run, then counts literal words. */
function setBits(bitmap: Buffer, limit: number): Set<number> {
  const positions = new Set<number>();
  const wordCount = bitmap.length === 0 ? 0 : bitmap.readUInt32BE(4);
  const wordAt = (index: number): bigint => bitmap.readBigUInt64BE(WORD_BYTES * (index + 1));
  let position = 0;
  for (let index = 0; index < wordCount; ) {
    const marker = wordAt(index++);
    const runEnd = Math.min(limit, position + Number(BigInt.asUintN(32, marker >> 1n)) * WORD_BITS);
    for (; position < runEnd; position++) {
      if (marker & 1n) {
        positions.add(position);
      }
    }
    for (let literals = Number(marker >> 33n); literals > 0; literals--) {
      const word = wordAt(index++);
      for (let bit = 0n; bit < WORD_BITS; bit++, position++) {
        if ((word >> bit) & 1n) {
          positions.add(position);
        }
      }
    }
  }
  return positions;
}
