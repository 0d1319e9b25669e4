/**
 * Copies a tree-sitter tree out of WebAssembly memory.
 *
 * Going through the library's cursor costs about half as much again as parsing, in calls between JavaScript and
 * WebAssembly. This reads the C structures directly, so it depends on the exact version of web-tree-sitter; a test
 * holds it against the cursor for every grammar.
 */

import type { Span } from "#core/model";
import { MAX_TREE_DEPTH, type ProblemSpan, SyntaxNode, type SyntaxTree } from "#languages/syntax";

/** Byte offsets in `TSLanguage`. */
const LANGUAGE = { maxAliasLength: 36, fieldSlices: 64, fieldEntries: 68, metadata: 72, aliases: 84 } as const;
const METADATA = { size: 3, named: 1 } as const;
const FIELD_ENTRY = { size: 4, childIndex: 2, inherited: 3 } as const;

/** Byte offsets and flags in `SubtreeHeapData`, whose children lie just before it. */
const HEAP = { padding: 4, size: 16, errorCost: 32, childCount: 36, symbol: 40, flags: 44, production: 66 } as const;
const HEAP_FLAG = { visible: 1, extra: 4, missing: 512 } as const;

/** The same for a small leaf, which is stored in the slot itself. */
const INLINE = { symbol: 1, padding: 6, size: 7 } as const;
const INLINE_FLAG = { visible: 2, extra: 8, missing: 32 } as const;
const IS_INLINE = 1;

const SLOT_SIZE = 8;
const ERROR_SYMBOL = 65535;
const PUNCTUATION = new Set([...`()[]{},.;"'\``, "\n", "\0", "line_continuation"]);
const BRACKET = /^[#$@%&?.]?[([{]$|^[)\]}]$/;

enum Shape {
  Named,
  Comment,
  Token,
  Punctuation,
  Bracket,
}

/** What a grammar calls its node types and fields, by their ids. */
export class GrammarNames {
  readonly address: number;
  readonly types: string[];
  readonly fields: (string | undefined)[];
  readonly shapes: Shape[];

  constructor(memory: DataView, address: number, types: string[], fields: (string | null)[]) {
    this.address = address;
    this.types = types.map(interned);
    this.fields = Array.from(fields, (field) => (field ? interned(field) : undefined));
    const metadata = memory.getUint32(address + LANGUAGE.metadata, true);
    this.shapes = types.map((type, id) =>
      shapeOf(type, memory.getUint8(metadata + id * METADATA.size + METADATA.named)),
    );
  }
}

/** A string that has been a key compares with a literal by its address, and not letter by letter. */
function interned(name: string): string {
  return Object.keys({ [name]: true })[0] as string;
}

function shapeOf(type: string, isNamed: number): Shape {
  if (isNamed && type !== "line_continuation") {
    return /comment$/.test(type) ? Shape.Comment : Shape.Named;
  }
  if (BRACKET.test(type)) {
    return Shape.Bracket;
  }
  return PUNCTUATION.has(type) ? Shape.Punctuation : Shape.Token;
}

export interface CopiedTree extends SyntaxTree {
  /** The offset of every bracket outside strings and comments. Only a tree with errors has them. */
  brackets: number[];
}

export function copyTree(memory: DataView, treeAddress: number, names: GrammarNames, source: string): CopiedTree {
  return new TreeCopier(memory, names, source).copy(treeAddress);
}

class TreeCopier {
  private readonly memory: DataView;
  private readonly names: GrammarNames;
  private readonly source: string;
  private readonly comments: Span[] = [];
  private readonly problems: ProblemSpan[] = [];
  private readonly brackets: number[] = [];
  private hasErrors = false;
  /** Where the last token that is no comment ended. */
  private contentEnd = 0;

  constructor(memory: DataView, names: GrammarNames, source: string) {
    this.memory = memory;
    this.names = names;
    this.source = source;
  }

  copy(treeAddress: number): CopiedTree {
    const { memory, source } = this;
    const address = memory.getUint32(treeAddress, true);
    const symbol = memory.getUint16(address + HEAP.symbol, true);
    const root = new SyntaxNode(this.names.types[symbol] ?? "ERROR", source, 0, source.length);
    this.hasErrors = memory.getUint32(address + HEAP.errorCost, true) > 0;
    this.copyChildren(address, 0, root, undefined, 0);
    if (this.hasErrors && this.problems.length === 0) {
      this.problems.push({ start: Math.max(0, this.contentEnd - 1), end: this.contentEnd });
    }
    return { root, comments: this.comments, problems: this.problems, brackets: this.brackets };
  }

  /** `position` is where the subtree's padding starts, in bytes of UTF-16. Hidden nodes pass on their children. */
  private copyChildren(
    address: number,
    from: number,
    parent: SyntaxNode,
    role: string | undefined,
    depth: number,
  ): void {
    const { memory, names, source } = this;
    const count = memory.getUint32(address + HEAP.childCount, true);
    const production = count > 0 ? memory.getUint16(address + HEAP.production, true) : 0;
    let position = from;
    let structuralIndex = 0;
    for (let slot = address - count * SLOT_SIZE; slot < address; slot += SLOT_SIZE) {
      const head = memory.getUint32(slot, true);
      const isInline = (head & IS_INLINE) !== 0;
      const flags = isInline ? head : memory.getUint16(head + HEAP.flags, true);
      const flag = isInline ? INLINE_FLAG : HEAP_FLAG;
      const padding = isInline ? memory.getUint8(slot + INLINE.padding) : memory.getUint32(head + HEAP.padding, true);
      const size = isInline ? memory.getUint8(slot + INLINE.size) : memory.getUint32(head + HEAP.size, true);
      const hasChildren = !isInline && memory.getUint32(head + HEAP.childCount, true) > 0;
      const childFrom = position;
      const start = (position + padding) >> 1;
      position += padding + size;
      const end = position >> 1;

      let symbol = isInline ? memory.getUint8(slot + INLINE.symbol) : memory.getUint16(head + HEAP.symbol, true);
      let isVisible = (flags & flag.visible) !== 0;
      let childRole: string | undefined;
      if ((flags & flag.extra) === 0) {
        const alias = production === 0 ? 0 : this.aliasOf(production, structuralIndex);
        symbol = alias || symbol;
        isVisible ||= alias !== 0;
        childRole = (production === 0 ? undefined : this.roleOf(production, structuralIndex)) ?? role;
        structuralIndex++;
      }

      if ((flags & flag.missing) !== 0) {
        this.problems.push({ start: Math.max(0, this.contentEnd - 1), end: this.contentEnd });
        continue;
      }
      const shape = names.shapes[symbol] ?? Shape.Named;
      if (shape === Shape.Comment && isVisible) {
        this.comments.push({ start, end });
        continue;
      }
      if (symbol === ERROR_SYMBOL) {
        this.problems.push({ start, end });
      }
      const isNode = isVisible && shape === Shape.Named;
      const node = isNode
        ? parent.add(new SyntaxNode(names.types[symbol] ?? "ERROR", source, start, end, childRole))
        : parent;
      if (isVisible && shape === Shape.Token) {
        parent.addToken(new SyntaxNode(names.types[symbol] ?? "", source, start, end, childRole));
      } else if (shape === Shape.Bracket && this.hasErrors && end > start) {
        this.brackets.push(end - 1);
      }
      if (hasChildren && depth < MAX_TREE_DEPTH) {
        this.copyChildren(head, childFrom, node, isNode ? undefined : childRole, depth + 1);
        if (isNode) {
          node.end = Math.max(start, this.contentEnd);
        }
      } else if (hasChildren) {
        this.problems.push({ start, end, isTooDeep: true });
        this.contentEnd = end;
      } else if (end > start && (isVisible || source.charCodeAt(end - 1) > 32)) {
        this.contentEnd = end;
      }
    }
  }

  private aliasOf(production: number, childIndex: number): number {
    const { memory } = this;
    const language = this.names.address;
    const length = memory.getUint16(language + LANGUAGE.maxAliasLength, true);
    const aliases = memory.getUint32(language + LANGUAGE.aliases, true);
    return childIndex < length ? memory.getUint16(aliases + (production * length + childIndex) * 2, true) : 0;
  }

  private roleOf(production: number, childIndex: number): string | undefined {
    const { memory, names } = this;
    const slices = memory.getUint32(names.address + LANGUAGE.fieldSlices, true);
    if (slices === 0) {
      return undefined;
    }
    const entries = memory.getUint32(names.address + LANGUAGE.fieldEntries, true);
    const first = entries + memory.getUint16(slices + production * 4, true) * FIELD_ENTRY.size;
    const end = first + memory.getUint16(slices + production * 4 + 2, true) * FIELD_ENTRY.size;
    for (let entry = first; entry < end; entry += FIELD_ENTRY.size) {
      if (
        memory.getUint8(entry + FIELD_ENTRY.childIndex) === childIndex &&
        !memory.getUint8(entry + FIELD_ENTRY.inherited)
      ) {
        return names.fields[memory.getUint16(entry, true)];
      }
    }
    return undefined;
  }
}
