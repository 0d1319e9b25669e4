/** Condenses bodies to their control flow, calls and exits, by quoting or dropping whole statements. */

import { DROPPED, type SkeletonLine, type Span, TOP_LEVEL } from "#core/model";
import { isCallable } from "#core/symbols";
import { clip } from "#core/wording";
import { firstAtOrAfter, type SyntaxNode } from "#languages/syntax";
import type { CompiledTable } from "./compiled-table.ts";
import type { Outline } from "./outline.ts";
import type { Source } from "./source.ts";

const MAX_STATEMENT_LENGTH = 160;
const MAX_HEADER_LENGTH = 240;
const QUOTE_WINDOW = 4000;
const ONLY_CLOSERS = /^(?:[\s)\]};,]|\b(?:end|fi|done|esac)\b)*$/;
/** After several arguments it means nothing. After one, it may make a tuple. */
const TRAILING_COMMA = /(, [^,()"']+),(?=\)$)/;
const CASE_MARKS = new Set([":", "->", "=>", "then"]);
const STRING_TYPE = /string|regex|heredoc|text_block|block_scalar|jsx_text/;

/** The literals that cover several lines, in source order. */
export function multilineStrings(root: SyntaxNode): Span[] {
  const spans: Span[] = [];
  const visit = (node: SyntaxNode): void => {
    if (!STRING_TYPE.test(node.type) || /concatenated|chained|array|redirect/.test(node.type)) {
      node.children.forEach(visit);
    } else if (node.type !== "jsx_text" && node.text.includes("\n")) {
      spans.push({ start: node.start, end: node.end });
    }
  };
  visit(root);
  return spans;
}

export function codeSkeletons(
  root: SyntaxNode,
  outline: Outline,
  table: CompiledTable,
  source: Source,
  strings: readonly Span[],
): Map<number, SkeletonLine[]> {
  const skeletons = new Map<number, SkeletonLine[]>();
  const add = (index: number, body: SyntaxNode): void => {
    const writer = new SkeletonWriter(table, source, outline.definingNodes, strings);
    writer.body(body, index === TOP_LEVEL);
    if (writer.lines.some((line) => index !== TOP_LEVEL || line.text !== DROPPED)) {
      skeletons.set(index, writer.lines);
    }
  };
  add(TOP_LEVEL, root);
  outline.found.forEach(({ symbol, body }, index) => {
    if (body && isCallable(symbol)) {
      add(index, body);
    }
  });
  return skeletons;
}

class SkeletonWriter {
  readonly lines: SkeletonLine[] = [];
  private readonly table: CompiledTable;
  private readonly source: Source;
  private readonly symbolNodes: ReadonlySet<SyntaxNode>;
  private readonly strings: readonly Span[];

  constructor(table: CompiledTable, source: Source, symbolNodes: ReadonlySet<SyntaxNode>, strings: readonly Span[]) {
    this.table = table;
    this.source = source;
    this.symbolNodes = symbolNodes;
    this.strings = strings;
  }

  body(node: SyntaxNode, isFile: boolean): void {
    if (!isFile && !this.table.rule(node.type).isBlock) {
      this.statement(node, 0, true);
      return;
    }
    const statements = this.statementsOf(node);
    const hasDocstring = statements[0] !== undefined && isBareString(statements[0]);
    const returnsValue = !isFile && this.table.table.returnsLastValue === true;
    const shown = statements.slice(hasDocstring && !returnsValue ? 1 : 0);
    this.statements(shown, 0, returnsValue || (!isFile && shown.length === 1));
  }

  /** Some grammars put a list node between a block's braces and its statements. */
  private statementsOf(block: SyntaxNode, from = block.start): SyntaxNode[] {
    const isList = (child: SyntaxNode): boolean =>
      this.table.rule(child.type).isBlock && this.source.text[child.start] !== "{";
    return block.children
      .filter((child) => child.start >= from)
      .flatMap((child) => (isList(child) ? this.statementsOf(child) : child));
  }

  private statements(nodes: readonly SyntaxNode[], depth: number, keepsLast: boolean): void {
    for (const node of nodes) {
      this.statement(node, depth, keepsLast && node === nodes.at(-1));
    }
  }

  private statement(node: SyntaxNode, depth: number, isResult: boolean): void {
    const rule = this.table.rule(node.type);
    if (this.onlyDefines(node) || rule.isDecorator) {
      this.drop(node, depth);
      return;
    }
    const mark = rule.isCase ? node.tokens.find((token) => CASE_MARKS.has(token.type)) : undefined;
    if (mark) {
      this.write(node.start, mark.end, depth, MAX_HEADER_LENGTH);
      const inner = this.statementsOf(node, mark.end);
      const isBraced = inner.length === 1 && inner[0] && this.table.rule(inner[0].type).isBlock;
      this.statements(isBraced ? inner.flatMap((block) => this.statementsOf(block)) : inner, depth + 1, isResult);
      return;
    }
    const parts = rule.isBlock ? [node] : this.nestedParts(node);
    // With no line of its own, a bare block would seem to belong to the statement above it.
    if (
      this.source.text[node.start] === "{" &&
      parts[0]?.start === node.start &&
      node.parent &&
      this.table.rule(node.parent.type).isBlock
    ) {
      const line = this.source.lines.lineAt(node.start);
      this.lines.push({ depth, text: "{", startLine: line, endLine: line });
    }
    if (parts.length > 0) {
      this.compound(node, parts, depth, isResult);
    } else if (isResult || rule.isCase || this.matters(node)) {
      this.write(node.start, node.end, depth, MAX_STATEMENT_LENGTH);
    } else {
      this.drop(node, depth);
    }
  }

  /** Quotes the text between a statement's blocks, and condenses the blocks one level in. */
  private compound(node: SyntaxNode, parts: readonly SyntaxNode[], depth: number, isResult: boolean): void {
    let from = node.start;
    for (const part of parts) {
      if (this.table.rule(part.type).isBlock) {
        const statements = this.statementsOf(part);
        this.write(from, statements[0]?.start ?? part.start, depth, MAX_HEADER_LENGTH, from > node.start);
        this.statements(statements, depth + 1, isResult);
        from = statements.at(-1)?.end ?? part.end;
      } else {
        this.write(from, part.start, depth, MAX_HEADER_LENGTH, from > node.start);
        this.statement(part, depth + 1, isResult);
        from = part.end;
      }
    }
    this.write(from, node.end, depth, MAX_STATEMENT_LENGTH, true);
  }

  /** The outermost blocks and cases inside a statement. A block on one line is simply quoted with its statement. */
  private nestedParts(node: SyntaxNode): SyntaxNode[] {
    if (
      this.source.lines.lineAt(node.start) === this.source.lines.lineAt(node.end) &&
      node.end - node.start < MAX_STATEMENT_LENGTH
    ) {
      return [];
    }
    return node.children.flatMap((child) => {
      const rule = this.table.rule(child.type);
      const isPart = rule.isCase || (rule.isBlock && this.statementsOf(child).length > 0);
      return isPart ? [child] : this.nestedParts(child);
    });
  }

  /** The outline lists such a statement's symbols by themselves. */
  private onlyDefines(node: SyntaxNode): boolean {
    const { children } = node;
    const isHolder = children.length > 0 && /^expression_statement$|_(?:declaration|list)$/.test(node.type);
    return this.symbolNodes.has(node) || (isHolder && children.every((child) => this.onlyDefines(child)));
  }

  private matters(node: SyntaxNode): boolean {
    const rule = this.table.rule(node.type);
    return rule.isEffect || rule.isBranch || node.children.some((child) => this.matters(child));
  }

  private drop(node: SyntaxNode, depth: number): void {
    const endLine = this.source.lines.lineAt(Math.max(node.start, node.end - 1));
    const last = this.lines.at(-1);
    if (last?.text === DROPPED && last.depth === depth) {
      last.endLine = endLine;
    } else {
      this.lines.push({ depth, text: DROPPED, startLine: this.source.lines.lineAt(node.start), endLine });
    }
  }

  /** Indentation stands for braces, so a brace that only opens or closes a block is left out. */
  private write(start: number, end: number, depth: number, maxLength: number, followsBlock = false): void {
    let text = this.quote(start, end);
    if (followsBlock) {
      text = ONLY_CLOSERS.test(text) ? "" : text.replace(/^;?\s*\}\s*(?=\w)/, "");
    }
    text = text.replace(/\s*[{;]$/, "").replace(TRAILING_COMMA, "$1");
    if (text !== "") {
      const { lines } = this.source;
      const first = start + Math.max(0, this.source.text.slice(start, end).search(/\S/));
      const endLine = lines.lineAt(this.source.trimEnd(first, end) - 1);
      this.lines.push({ depth, text: shorten(text, maxLength), startLine: lines.lineAt(first), endLine });
    }
  }

  /** Joining the lines of a string would change it, so only its first line is shown. */
  private quote(start: number, end: number): string {
    const stop = Math.min(end, start + QUOTE_WINDOW);
    const string = this.strings[firstAtOrAfter(this.strings, start)];
    if (!string || string.start >= stop) {
      return this.source.oneLine(start, stop) + (stop < end ? DROPPED : "");
    }
    const firstLineEnd = this.source.text.indexOf("\n", string.start);
    const closer = /["'`]*$/.exec(this.source.text.slice(string.end - 3, string.end))?.[0] ?? "";
    const head = this.source.oneLine(start, firstLineEnd);
    return `${head}${DROPPED}${closer}${string.end < end ? this.quote(string.end, end) : ""}`;
  }
}

/** Cuts from the middle, because the end of a statement often holds its condition or its last call. */
function shorten(text: string, maxLength: number): string {
  const tailLength = Math.floor(maxLength / 5);
  return text.length <= maxLength ? text : clip(text, maxLength - tailLength) + text.slice(-tailLength).toWellFormed();
}

function isBareString(statement: SyntaxNode): boolean {
  const [only] = statement.children;
  return only?.type === "string" && only.start === statement.start && statement.children.length === 1;
}
