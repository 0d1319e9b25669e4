/** Decides a file's encoding: by its BOM, by strict UTF-8, by the detector library, by the locale's code page. */

import { isAscii, isUtf8 } from "node:buffer";
import { asBuffer, bomOf, type Encoding, encodingOfBom, findFormat, type TextFormat, UTF8 } from "./encodings.ts";
import { localeEncoding } from "./locale.ts";
import { codeUnits } from "./units.ts";

export type Basis = "BOM" | "argument" | "ASCII" | "valid UTF-8" | "mostly valid UTF-8" | "detector" | "locale";

export interface Detection extends TextFormat {
  basis: Basis;
}

/** As for git, a NUL among the first bytes makes a file binary. */
export const HEAD_BYTES = 8192;

const SAMPLE_BYTES = 32 * 1024;
const LEAD_IN_BYTES = 80;
/** The rest of a line, cut only before a byte that is part of no multi-byte character. */
const NON_ASCII_STRETCH = /[\x80-\xff][^\r\n]{0,1000}[\x30-\xff]{0,30000}/g;
const WINDOWS_PAGES = [874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258].map((page) => `cp${page}`);
const CANDIDATES = ["gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949", "koi8-r", ...WINDOWS_PAGES];
const SINGLE_BYTE = /^(?:windows|koi8)/;
/** A few accented letters fit many code pages. Below this confidence, the locale's wins if it is not far behind. */
const UNSURE_CONFIDENCE = 0.07;
const CLOSE_SHARE = 0.25;
const FOUR_BYTE_SEQUENCE = /[\x81-\xfe][0-9][\x81-\xfe][0-9]/;

/** What the first bytes settle, with the format that the caller named, if any. A BOM outranks the name. */
export function detectFromHead(head: Uint8Array, named?: TextFormat): Detection | "binary" | undefined {
  const marked = encodingOfBom(head);
  const encoding = marked ?? named?.encoding;
  if (codeUnits(head.subarray(0, HEAD_BYTES), encoding ?? UTF8).includes(0)) {
    return "binary";
  }
  return encoding && { encoding, hasBom: marked !== undefined, basis: marked ? "BOM" : "argument" };
}

export function detect(bytes: Uint8Array, named?: TextFormat): Detection | "binary" {
  return detectFromHead(bytes, named) ?? new Evidence().add(bytes).verdict();
}

/** The bytes after the BOM. */
export function bodyOf(bytes: Uint8Array, format: TextFormat): Buffer {
  return asBuffer(format.hasBom ? bytes.subarray(bomOf(format).length) : bytes);
}

/** Collects the lines that are not ASCII, wherever in the file they are, since only they tell encodings apart. */
export class Evidence {
  private readonly lines: Buffer[] = [];
  private sampled = 0;
  private isAllAscii = true;
  private isAllUtf8 = true;
  /** The newest bytes are sampled only if they are followed by more or prove not to be UTF-8. */
  private unsampled: Buffer | undefined;

  /** Whether more bytes could not change the verdict. */
  get isEnough(): boolean {
    return !this.isAllUtf8 && this.sampled >= SAMPLE_BYTES;
  }

  /** `bytes` must not start or end inside a UTF-8 character. Call `keep` before overwriting them. */
  add(bytes: Uint8Array): this {
    this.keep();
    if (!isAscii(bytes)) {
      this.isAllAscii = false;
      this.isAllUtf8 &&= isUtf8(bytes);
      this.unsampled = asBuffer(bytes);
    }
    return this;
  }

  keep(): void {
    const text = this.sampled < SAMPLE_BYTES ? (this.unsampled?.toString("latin1") ?? "") : "";
    this.unsampled = undefined;
    for (const match of text.matchAll(NON_ASCII_STRETCH)) {
      const before = text.slice(Math.max(0, match.index - LEAD_IN_BYTES), match.index);
      const line = Buffer.from(`${before.split(/[\r\n\x80-\xff]/).at(-1)}${match[0]}\n`, "latin1");
      this.lines.push(line);
      this.sampled += line.length;
      if (this.sampled >= SAMPLE_BYTES) {
        break;
      }
    }
  }

  verdict(): Detection {
    if (this.isAllUtf8) {
      return { encoding: UTF8, hasBom: false, basis: this.isAllAscii ? "ASCII" : "valid UTF-8" };
    }
    this.keep();
    const foreign = this.lines.filter((line) => !isUtf8(line));
    // One stray byte must not turn a UTF-8 file into mojibake, and its new text into another encoding.
    if (foreign.length * 2 < this.lines.length) {
      return { encoding: UTF8, hasBom: false, basis: "mostly valid UTF-8" };
    }
    return guess(Buffer.concat(foreign));
  }
}

function guess(sample: Buffer): Detection {
  const { chardet } = require("jschardet") as typeof import("jschardet");
  const options = { includeEncodings: CANDIDATES, compatNames: false, ignoreThreshold: true };
  const ranked = chardet.detectAll(sample, options).flatMap(({ encoding: name, confidence }) => {
    const encoding = name ? findFormat(name)?.encoding : undefined;
    return encoding ? [{ encoding: narrowed(encoding, sample), confidence }] : [];
  });
  const [best] = ranked;
  const local = localeEncoding();
  const localConfidence = ranked.find(({ encoding }) => encoding.name === local.name)?.confidence ?? -1;
  const isUnsure = best && SINGLE_BYTE.test(best.encoding.name) && best.confidence < UNSURE_CONFIDENCE;
  if (!best || (isUnsure && localConfidence >= best.confidence * CLOSE_SHARE)) {
    return { encoding: local, hasBom: false, basis: "locale" };
  }
  return { encoding: best.encoding, hasBom: false, basis: "detector" };
}

/** The detector calls GBK by its superset, whose four-byte sequences the file's other readers may not know. */
function narrowed(encoding: Encoding, sample: Buffer): Encoding {
  const isGbk = encoding.name === "gb18030" && !FOUR_BYTE_SEQUENCE.test(sample.toString("latin1"));
  return isGbk ? { ...encoding, name: "gbk" } : encoding;
}
