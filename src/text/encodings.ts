/** The encodings that a file can have, by name, and the conversion of stretches of bytes and text. */

import { Failure } from "#core/errors";

export interface Encoding {
  /** As replies print it and iconv-lite knows it. */
  name: string;
  /** The bytes in one code unit. Where this is 1, ASCII stands for itself and CR and LF are never part of a character. */
  unitSize: 1 | 2 | 4;
  isBigEndian?: boolean;
  /** Only the Unicode encodings have one. */
  bom?: readonly number[];
}

/** How a file's bytes are to be read. */
export interface TextFormat {
  encoding: Encoding;
  hasBom: boolean;
}

export const UTF8: Encoding = { name: "utf-8", unitSize: 1, bom: [0xef, 0xbb, 0xbf] };
const UTF16LE: Encoding = { name: "utf-16le", unitSize: 2, bom: [0xff, 0xfe] };
const UTF16BE: Encoding = { name: "utf-16be", unitSize: 2, isBigEndian: true, bom: [0xfe, 0xff] };
const UTF32LE: Encoding = { name: "utf-32le", unitSize: 4, bom: [0xff, 0xfe, 0, 0] };
const UTF32BE: Encoding = { name: "utf-32be", unitSize: 4, isBigEndian: true, bom: [0, 0, 0xfe, 0xff] };

/** UTF-32 comes first, because its little-endian BOM starts with that of UTF-16. */
const UNICODE = [UTF32LE, UTF32BE, UTF16LE, UTF16BE, UTF8];

export const REPLACEMENT_CHARACTER = "\uFFFD";

/** By spelling without punctuation. As in Python, a name that leaves the byte order open implies a BOM. */
const UNICODE_SPELLINGS: Record<string, TextFormat> = {
  utf8: { encoding: UTF8, hasBom: false },
  utf8sig: { encoding: UTF8, hasBom: true },
  utf8bom: { encoding: UTF8, hasBom: true },
  utf16: { encoding: UTF16LE, hasBom: true },
  ucs2: { encoding: UTF16LE, hasBom: true },
  utf16le: { encoding: UTF16LE, hasBom: false },
  utf16be: { encoding: UTF16BE, hasBom: false },
  utf32: { encoding: UTF32LE, hasBom: true },
  utf32le: { encoding: UTF32LE, hasBom: false },
  utf32be: { encoding: UTF32BE, hasBom: false },
};

/** The spellings of Python and of the detector, where the usual name is another. */
const USUAL_NAMES: Record<string, string> = {
  gb2312: "gbk",
  cp936: "gbk",
  big5hkscs: "big5",
  shiftjis: "shift_jis",
  sjis: "shift_jis",
  cp932: "shift_jis",
  eucjp: "euc-jp",
  eucjis2004: "euc-jp",
  euckr: "euc-kr",
  cp949: "euc-kr",
};

const ASCII_PROBE = "\r\n\t a+-&~\\";

function iconv(): typeof import("iconv-lite") {
  return require("iconv-lite") as typeof import("iconv-lite");
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The format of that name, or nothing for an unknown one. */
export function findFormat(name: string): TextFormat | undefined {
  const bare = name.toLowerCase().replace(/[^a-z0-9]/g, "");
  if (Object.hasOwn(UNICODE_SPELLINGS, bare)) {
    return UNICODE_SPELLINGS[bare];
  }
  const spelled = name.toLowerCase().replace(/^(?:cp|windows)[-_]?(125\d|874)$/, "windows-$1");
  const usual = Object.hasOwn(USUAL_NAMES, bare) ? (USUAL_NAMES[bare] as string) : spelled;
  // iconv-lite also knows codecs such as base64 and UTF-7, in which lines cannot be found or spliced.
  const isUsable = iconv().encodingExists(usual) && iconv().encode(ASCII_PROBE, usual).toString() === ASCII_PROBE;
  return isUsable ? { encoding: { name: usual, unitSize: 1 }, hasBom: false } : undefined;
}

/** Reads an `encoding` argument. Nothing stands for `auto`. */
export function namedFormat(name: string | undefined): TextFormat | undefined {
  if (name === undefined || /^(?:auto)?$/i.test(name)) {
    return undefined;
  }
  const format = findFormat(name);
  if (!format) {
    const advice = "Use auto, or a name such as utf-8, utf-8-sig, utf-16, gbk, big5, shift_jis, euc-kr or cp1252.";
    throw new Failure("encoding", `The encoding "${name}" is not supported.`, advice);
  }
  return format;
}

/** The encoding whose BOM the bytes start with. */
export function encodingOfBom(bytes: Uint8Array): Encoding | undefined {
  return UNICODE.find(({ bom }) => bom?.every((byte, position) => bytes[position] === byte));
}

export function bomOf({ encoding, hasBom }: TextFormat): Buffer {
  return Buffer.from((hasBom && encoding.bom) || []);
}

export function describeFormat({ encoding, hasBom }: TextFormat): string {
  return hasBom ? `${encoding.name} with BOM` : encoding.name;
}

/** GB18030 reads all of GBK and more, so a file that was taken for GBK never shows less than it holds. */
function decoderName(encoding: Encoding): string {
  return encoding.name === "gbk" ? "gb18030" : encoding.name;
}

/** Leaves line endings and U+FEFF as they are. What is invalid becomes U+FFFD. */
export function decodeBytes(bytes: Uint8Array, encoding: Encoding): string {
  return encoding.name === UTF8.name
    ? asBuffer(bytes).toString()
    : iconv().decode(asBuffer(bytes), decoderName(encoding), { stripBOM: false });
}

/** Decodes piece by piece, holding back a character that a piece cuts in two. */
export function pieceDecoder(encoding: Encoding): { write(bytes: Buffer): string; end(): string | undefined } {
  if (encoding.name !== UTF8.name) {
    return iconv().getDecoder(decoderName(encoding) as "utf8", { stripBOM: false });
  }
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return { write: (bytes) => decoder.decode(bytes, { stream: true }), end: () => decoder.decode() };
}

/** Writes `?` for what the encoding cannot hold, so the result is fit only for measuring. */
export function encodeLoosely(text: string, encoding: Encoding): Buffer {
  return encoding.name === UTF8.name ? Buffer.from(text) : iconv().encode(text, encoding.name, { addBOM: false });
}

/** Refuses a text that would not read back the same. */
export function encodeExactly(text: string, encoding: Encoding): Buffer {
  const isFaithful = (part: string, bytes: Buffer): boolean =>
    encoding.bom ? part.isWellFormed() : !part.includes(REPLACEMENT_CHARACTER) && decodeBytes(bytes, encoding) === part;
  const bytes = encodeLoosely(text, encoding);
  if (isFaithful(text, bytes)) {
    return bytes;
  }
  const culprit = [...new Set(text)].find((character) => !isFaithful(character, encodeLoosely(character, encoding)));
  const codePoint = culprit?.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  const what = culprit ? `"${culprit.toWellFormed()}" (U+${codePoint})` : "the new text";
  throw new Failure(
    "encoding",
    `The encoding ${encoding.name} cannot hold ${what}.`,
    "Use an escape or other characters, or pass encoding if the file has another one.",
  );
}
