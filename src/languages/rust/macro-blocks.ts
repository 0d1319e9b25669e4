/**
 * Opens the macro calls that hold items, such as `cfg_net! { pub fn connect() {} }`.
 *
 * The grammar sees only tokens between a macro's braces. Closing the call at once leaves its items standing in the
 * module around it, which is where the macro puts them.
 */

import { blank } from "../syntax.ts";

interface Token {
  text: string;
  start: number;
  /** For an opening bracket, the index of the one that closes it. For any other token, its own index. */
  last: number;
}

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|[bc]?r(#*)"[\s\S]*?(?:"\1|$)|"(?:\\[\s\S]|[^"\\])*"?|'(?:\\.[^'\n]{0,8}|[^'\\])'|\w+|::|[-=]>|\S/gu;
const MAY_HOLD_ITEMS = /\w!\s*(?:\{|\(\s*(?:static|pub|#|\/))/;
const QUOTING_MACRO = /quote|stringify|^macro_rules$/;
/** How each kind of item begins, with its brackets emptied and its tokens joined by spaces. */
const ITEM = new RegExp(
  String.raw`^(?:pub (?:\( )?)?(?:${[
    String.raw`(?:(?:const|async|unsafe|extern|"\w*") )*fn \w+ [(<]`,
    String.raw`(?:struct|union) \w+ (?:[{;(<:]|where)`,
    String.raw`enum \w+ [{<]`,
    String.raw`(?:unsafe )?(?:impl|trait) .*\{$`,
    String.raw`(?:static (?:mut |ref )?|const )\w+ : .* = `,
    String.raw`type \w+ [=<]`,
    String.raw`mod \w+ [;{]`,
    "use .*;$",
    String.raw`(?:unsafe )?extern (?:crate|"\w*" \{|\{)`,
    String.raw`(?:\w+ :: )*\w+ ! (?:\w+ )?(?:\{|[([] ;)$`,
  ].join("|")})`,
);
const MAX_NESTING = 50;

export function openMacroBlocks(text: string): string {
  if (!MAY_HOLD_ITEMS.test(text)) {
    return text;
  }
  const opener = new BlockOpener(text);
  opener.visit(0, opener.tokens.length, 0);
  return opener.result();
}

function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  const open: Token[] = [];
  for (const { 0: text, index: start } of source.matchAll(TOKEN)) {
    if (text.length > 1 && text.startsWith("/")) {
      continue;
    }
    const token = { text, start, last: tokens.length };
    if ("([{".includes(text)) {
      open.push(token);
    } else if (")]}".includes(text)) {
      (open.pop() ?? token).last = tokens.length;
    }
    tokens.push(token);
  }
  return tokens;
}

class BlockOpener {
  readonly tokens: Token[];
  private readonly source: string;
  private readonly edits: { start: number; text: string }[] = [];

  constructor(source: string) {
    this.source = source;
    this.tokens = tokenize(source);
  }

  result(): string {
    let from = 0;
    const pieces = this.edits
      .sort((left, right) => left.start - right.start)
      .map(({ start, text }) => {
        const kept = this.source.slice(from, start);
        from = start + text.length;
        return kept + text;
      });
    return pieces.join("") + this.source.slice(from);
  }

  visit(from: number, limit: number, nesting: number): void {
    for (let index = from; index < limit && nesting < MAX_NESTING; index = this.after(index)) {
      const close = this.after(index) - 1;
      const isMacro = this.text(index - 1) === "!" && /^\w/.test(this.text(index - 2));
      const isRules = this.text(index - 3) === "macro_rules";
      if (close > index && !isRules && (!isMacro || this.open(index, close))) {
        this.visit(index + 1, close, nesting + 1);
      }
    }
  }

  private text(index: number): string {
    return this.tokens[index]?.text ?? "";
  }

  private after(index: number): number {
    return (this.tokens[index]?.last ?? index) + 1;
  }

  private replace(index: number, text = blank(this.text(index))): void {
    this.edits.push({ start: this.tokens[index]?.start ?? 0, text });
  }

  private blank(first: number, last: number): void {
    for (let index = first; index <= last; index++) {
      this.replace(index);
    }
  }

  private open(open: number, close: number): boolean {
    let name = open - 2;
    while (this.text(name - 1) === "::") {
      name -= /^\w/.test(this.text(name - 2)) ? 2 : 1;
    }
    const startsItem = /^[;{}\]]?$/.test(this.text(name - 1)) && /^[^.?]?$|^\w/.test(this.text(close + 1));
    const isTemplate = this.tokens
      .slice(open, close)
      .some(({ text }, offset) => text === "$" || (text === "#" && /^[\w(]/.test(this.text(open + offset + 1))));
    const editCount = this.edits.length;
    const isConditional = this.text(open + 1) === "if" && this.text(open + 2) === "#";
    const mayOpen = startsItem && !isTemplate && !QUOTING_MACRO.test(this.text(open - 2)) && close > open + 1;
    if (!mayOpen || !(isConditional ? this.openBranches(open, close) : this.readItems(open, close))) {
      this.edits.length = editCount;
      return false;
    }
    const hasRoom = /\s/.test(this.source.charAt((this.tokens[open]?.start ?? 0) + 1));
    this.blank(name, hasRoom ? name - 1 : open - 1);
    this.replace(open, hasRoom ? "{}" : ";");
    // The last item may lack its own semicolon.
    this.replace(close, ";");
    return true;
  }

  /** `if #[cfg(a)] { ... } else { ... }` */
  private openBranches(open: number, close: number): boolean {
    for (let index = open + 1; index < close; index = this.after(index)) {
      const last = this.after(index) - 1;
      if (this.text(index) !== "{") {
        this.blank(index, last);
      } else if (this.readItems(index, last)) {
        this.replace(index, ";");
        this.replace(last, ";");
      } else {
        return false;
      }
    }
    return true;
  }

  /** Whether there are only items between two brackets. It also hides what well-known macros add to their syntax. */
  private readItems(open: number, close: number): boolean {
    for (let index = open + 1; index < close; ) {
      if (this.text(index) === "#" || this.text(index) === ";") {
        index = this.text(index) === ";" ? index + 1 : this.after(index + (this.text(index + 1) === "!" ? 2 : 1));
        continue;
      }
      const parts = this.itemParts(index, close);
      const head = parts.map((part) => this.text(part)).join(" ");
      if (!ITEM.test(head) || !this.adapt(parts, head)) {
        return false;
      }
      index = this.after(parts.at(-1) ?? close);
    }
    return true;
  }

  /** The tokens of one item that stand outside its brackets, and the opening ones. */
  private itemParts(first: number, limit: number): number[] {
    const parts: number[] = [];
    let endsAtBrace = true;
    for (let index = first; index < limit; index = this.after(index)) {
      const text = this.text(index);
      parts.push(index);
      const isValue =
        (text === "static" && this.text(index - 1) !== "'") ||
        (text === "const" && this.text(index + 2) === ":" && !/^[<,]$/.test(this.text(index - 1)));
      endsAtBrace &&= !isValue && text !== "use";
      if (text === ";" || (text === "{" && endsAtBrace)) {
        break;
      }
    }
    return parts;
  }

  private adapt(parts: readonly number[], head: string): boolean {
    const find = (text: string): number => parts.find((part) => this.text(part) === text) ?? 0;
    const last = parts.at(-1) ?? 0;
    const members = this.tokens.slice(last + 1, this.after(last) - 1);
    if (/\bstatic ref /.test(head)) {
      this.replace(find("ref"));
    } else if (head.startsWith("impl < >")) {
      this.blank(find("<"), find(">"));
    } else if (/\bstruct \w+ :/.test(head) && this.text(last) === "{") {
      // Flags: `struct Mode: u32 { const READ = 1; }`.
      this.blank(find(":"), last - 1);
      this.blank(last + 1, last + members.length);
    } else if (/\bfn \w+ \(/.test(head)) {
      // Property tests: `fn holds(n in 0..9)`.
      const open = this.after(find("fn") + 1);
      if (this.tokens.slice(open, this.after(open)).some(({ text }) => text === "in")) {
        this.blank(open + 1, this.after(open) - 2);
      }
    } else if (/\b(?:struct|enum|union) /.test(head)) {
      return !/\bstruct \w+ :/.test(head) && this.hasPlainMembers(last);
    }
    return true;
  }

  private hasPlainMembers(open: number): boolean {
    for (let index = open + 1; index < this.after(open) - 1; index = this.after(index)) {
      if (/^(?:;|=>|@)$/.test(this.text(index))) {
        return false;
      }
    }
    return true;
  }
}
