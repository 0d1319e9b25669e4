/** The filters that a symbol itself must pass: its type, name, decorators and length. */

import type { CodeSymbol } from "#core/model";
import { namePath } from "#core/symbols";
import { Pattern, type PatternSpec } from "#text/pattern/pattern";

const MIN_TELLING_LENGTH = 3;

export interface FilterSpec {
  /** One type, or several with commas. `heading` stands for every level. */
  types?: string;
  name?: string;
  decorator?: string;
  minLines?: number;
}

export class SymbolFilter {
  readonly types: ReadonlySet<string>;
  readonly name: Pattern | undefined;
  private readonly decorator: Pattern | undefined;
  private readonly minLines: number;
  /** The pattern spells out a separator, as in `Cart.total`, so it is tried on whole name paths too. */
  private readonly isQualified: boolean;

  constructor({ types = "", name, decorator, minLines = 0 }: FilterSpec) {
    this.types = new Set(types.toLowerCase().match(/[^\s,|]+/g));
    this.name = name ? new Pattern({ source: name, isRegex: true }, "name_pattern") : undefined;
    this.decorator = decorator ? new Pattern({ source: decorator, isRegex: true }, "has_decorator") : undefined;
    this.minLines = minLines;
    this.isQualified = /\\\.|::|\w\.\w/.test(name ?? "");
  }

  get isEmpty(): boolean {
    return this.types.size === 0 && !this.name && !this.decorator && this.minLines === 0;
  }

  accepts(symbols: readonly CodeSymbol[], index: number): boolean {
    const symbol = symbols[index] as CodeSymbol;
    const { decorator } = this;
    return (
      this.acceptsType(symbol) &&
      symbol.endLine - symbol.startLine + 1 >= this.minLines &&
      this.acceptsName(symbols, index) &&
      (!decorator || (symbol.decorators ?? []).some((text) => decorator.test(text) || decorator.test(text.slice(1))))
    );
  }

  /** A pattern that a file's text must match if any of its symbols is to pass. It spares parsing the others. */
  textCondition(): PatternSpec | undefined {
    const needles = this.name?.needles ?? this.decorator?.needles;
    const words = needles?.map(
      (needle) => needle.split(/\W+/).sort((left, right) => right.length - left.length)[0] ?? "",
    );
    if (!words || this.types.has("imports") || words.some((word) => word.length < MIN_TELLING_LENGTH)) {
      return undefined;
    }
    return { source: words.join("|"), isRegex: true, ignoreCase: true };
  }

  private acceptsType({ type }: CodeSymbol): boolean {
    if (this.types.size === 0) {
      return type !== "imports";
    }
    return this.types.has(type) || (this.types.has("heading") && type.startsWith("heading-"));
  }

  private acceptsName(symbols: readonly CodeSymbol[], index: number): boolean {
    const { name } = this;
    if (!name || name.test(symbols[index]?.name ?? "")) {
      return true;
    }
    const path = this.isQualified ? namePath(symbols, index) : [];
    // The match must reach the symbol's own name, or a method would bring in everything nested in it.
    const endsInOwnName = (text: string): boolean =>
      (name.find(text)?.end ?? 0) > text.length - (path.at(-1)?.length ?? 0);
    return path.length > 1 && (endsInOwnName(path.join(".")) || endsInOwnName(path.join("::")));
  }
}
