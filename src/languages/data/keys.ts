/** Collects the key paths of JSON, YAML and TOML. A list item that holds keys is named by its position: `[0]`. */

import type { Span } from "#core/model";
import { clip, plural } from "#core/wording";
import type { Scan, ScannedSymbol } from "../language.ts";
import type { ProblemSpan } from "../syntax.ts";

const MAX_VALUE_LENGTH = 80;
/** Past either limit, the deepest levels are left out and reported. */
const MAX_KEYS = 100_000;
const MAX_KEY_DEPTH = 100;

interface Entry extends Span {
  name: string;
  owner: string | undefined;
  depth: number;
  isItem: boolean;
  holdsKeys: boolean;
  itemCount: number;
  valueStart: number | undefined;
}

export class Keys {
  readonly text: string;
  readonly comments: Span[] = [];
  readonly multilineStrings: Span[] = [];
  private readonly entries: Entry[] = [];
  private readonly opened: Entry[] = [];
  private topItemCount = 0;
  /** Where the last text that is no comment ended. */
  private contentEnd = 0;

  constructor(text: string) {
    this.text = text;
  }

  get depth(): number {
    return this.opened.length;
  }

  /** `owner` holds the earlier parts of a dotted key. */
  openKey(name: string, start: number, end: number, owner?: string): void {
    this.open(printable(name), start, false, owner);
    this.contentEnd = end;
  }

  /** `position` is for items that do not stand side by side. */
  openItem(start: number, position?: number): void {
    const list = this.opened.at(-1);
    const next = list ? list.itemCount++ : this.topItemCount++;
    this.open(itemName(position ?? next), start, true, undefined);
  }

  /** Adds a piece of the innermost open entry's value. */
  value(start: number, end: number): void {
    const entry = this.opened.at(-1);
    if (entry) {
      entry.valueStart ??= start;
    }
    this.extend(end);
  }

  /** The same for text in which white space may have meaning. */
  scalar(start: number, end: number): void {
    this.value(start, end);
    if (this.text.slice(start, end).includes("\n")) {
      this.multilineStrings.push({ start, end });
    }
  }

  /** Makes the open entries reach over punctuation that is no part of a value. */
  extend(end: number): void {
    this.contentEnd = end;
  }

  /** Closes entries until `depth` of them are open. */
  closeTo(depth: number): void {
    while (this.opened.length > Math.max(0, depth)) {
      const entry = this.opened.pop() as Entry;
      const parent = this.opened.at(-1);
      entry.end = this.contentEnd;
      if (entry.isItem && !entry.holdsKeys) {
        this.entries.pop();
      } else if (parent) {
        parent.holdsKeys = true;
      }
    }
  }

  finish(problems: readonly ProblemSpan[]): Scan {
    this.closeTo(0);
    const depth = depthThatFits(this.entries);
    const kept = this.entries.filter((entry) => entry.depth <= depth).slice(0, MAX_KEYS);
    const dropped = this.entries.find((entry, index) => entry !== kept[index]);
    return {
      symbols: kept.map((entry) => this.symbolOf(entry)),
      comments: this.comments,
      multilineStrings: this.multilineStrings,
      problems: [...problems, ...(dropped ? [{ start: dropped.start, end: this.contentEnd, isTooDeep: true }] : [])],
    };
  }

  private open(name: string, start: number, isItem: boolean, owner: string | undefined): void {
    const { depth } = this;
    const entry = {
      name,
      owner,
      start,
      end: start,
      depth,
      isItem,
      holdsKeys: false,
      itemCount: 0,
      valueStart: undefined,
    };
    this.entries.push(entry);
    this.opened.push(entry);
  }

  private symbolOf(entry: Entry): ScannedSymbol {
    const { name, owner, start, end } = entry;
    return { type: "key", name, owner, start, end, signature: this.signatureOf(entry) };
  }

  private signatureOf({ valueStart, end, holdsKeys, itemCount }: Entry): string | undefined {
    const count = itemCount > 0 ? `[${plural(itemCount, "item")}]` : undefined;
    if (holdsKeys || valueStart === undefined) {
      return count;
    }
    const head = this.text.slice(valueStart, Math.min(end, valueStart + MAX_VALUE_LENGTH + 1));
    const lineEnd = head.indexOf("\n");
    return lineEnd < 0 ? `= ${clip(head, MAX_VALUE_LENGTH)}` : (count ?? `= ${head.slice(0, lineEnd)} ...`);
  }
}

export function itemName(position: number): string {
  return `[${position}]`;
}

function depthThatFits(entries: readonly Entry[]): number {
  const counts: number[] = [];
  for (const { depth } of entries) {
    counts[depth] = (counts[depth] ?? 0) + 1;
  }
  let depth = 0;
  let total = counts[0] ?? 0;
  while (depth + 1 < Math.min(counts.length, MAX_KEY_DEPTH)) {
    total += counts[depth + 1] ?? 0;
    if (total > MAX_KEYS) {
      break;
    }
    depth++;
  }
  return depth;
}

/** A key that would vanish or break a line is shown quoted. */
function printable(name: string): string {
  return name === "" || /^\s|\s$|\p{Cc}/u.test(name) ? JSON.stringify(name) : name;
}
