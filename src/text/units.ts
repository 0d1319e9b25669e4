/** Finds lines in bytes without decoding them. */

import type { Encoding } from "./encodings.ts";

export type Units = Uint8Array | Uint16Array | Uint32Array;
export type LineEnding = "\n" | "\r\n" | "\r";

const ENDING_NAMES: Record<LineEnding, string> = { "\n": "LF", "\r\n": "CRLF", "\r": "CR" };

/** The whole code units in some bytes, in this machine's byte order, which is little-endian on every target. */
export function codeUnits(bytes: Uint8Array, { unitSize }: Encoding): Units {
  if (unitSize === 1) {
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  }
  const aligned = bytes.byteOffset % unitSize === 0 ? bytes : new Uint8Array(bytes);
  const View = unitSize === 2 ? Uint16Array : Uint32Array;
  return new View(aligned.buffer as ArrayBuffer, aligned.byteOffset, Math.floor(bytes.length / unitSize));
}

function newlineUnits({ unitSize, isBigEndian }: Encoding): { lf: number; cr: number } {
  const shift = isBigEndian ? (unitSize - 1) * 8 : 0;
  return { lf: 0x0a << shift, cr: 0x0d << shift };
}

/** Steps from one line break to the next. */
export class LineBreaks {
  /** The byte offset at which the current break starts. */
  start = 0;
  /** The byte offset at which the line after it starts. */
  end = 0;
  ending: LineEnding = "\n";
  private readonly units: Units;
  private readonly unitSize: number;
  private readonly lf: number;
  private readonly cr: number;
  private nextLf: number;
  private nextCr: number;

  constructor(bytes: Uint8Array, encoding: Encoding) {
    this.units = codeUnits(bytes, encoding);
    this.unitSize = encoding.unitSize;
    ({ lf: this.lf, cr: this.cr } = newlineUnits(encoding));
    this.nextLf = this.units.indexOf(this.lf);
    this.nextCr = this.units.indexOf(this.cr);
  }

  /** False when no break is left, and then the last one stays current. */
  next(): boolean {
    const { nextLf, nextCr } = this;
    const isCr = nextCr >= 0 && (nextLf < 0 || nextCr < nextLf);
    if (!isCr && nextLf < 0) {
      return false;
    }
    this.ending = "\n";
    if (isCr) {
      this.ending = nextLf === nextCr + 1 ? "\r\n" : "\r";
      this.nextCr = this.units.indexOf(this.cr, nextCr + 1);
    }
    if (this.ending !== "\r") {
      this.nextLf = this.units.indexOf(this.lf, nextLf + 1);
    }
    this.start = (isCr ? nextCr : nextLf) * this.unitSize;
    this.end = this.start + this.ending.length * this.unitSize;
    return true;
  }
}

/** The length of the whole lines in some bytes that have more after them. A CR at the very end may be half a CRLF. */
export function wholeLinesLength(bytes: Uint8Array, encoding: Encoding): number {
  const units = codeUnits(bytes, encoding);
  const { lf, cr } = newlineUnits(encoding);
  const lastLf = units.lastIndexOf(lf);
  return ((lastLf >= 0 ? lastLf : units.lastIndexOf(cr, -2)) + 1) * encoding.unitSize;
}

export class EndingCounts {
  private readonly counts: Record<LineEnding, number> = { "\n": 0, "\r\n": 0, "\r": 0 };

  static of(bytes: Uint8Array, encoding: Encoding): EndingCounts {
    const counts = new EndingCounts();
    for (const breaks = new LineBreaks(bytes, encoding); breaks.next(); ) {
      counts.add(breaks.ending);
    }
    return counts;
  }

  add(ending: LineEnding): void {
    this.counts[ending]++;
  }

  /** The endings that occur, the most common first. */
  get used(): LineEnding[] {
    const endings = Object.keys(this.counts) as LineEnding[];
    return endings.filter((ending) => this.counts[ending] > 0).sort((a, b) => this.counts[b] - this.counts[a]);
  }

  describe(): string {
    const { used } = this;
    if (used.length > 1) {
      return `mixed line endings (${used.map((ending) => `${this.counts[ending]} ${ENDING_NAMES[ending]}`).join(", ")})`;
    }
    return used[0] ? ENDING_NAMES[used[0]] : "no line ending";
  }
}
