/**
 * Confines syntax errors to the blocks that hold them. The smallest blocks that do not parse are found by halving, the
 * rest of the file is parsed without them, and what each of them gives on its own is put back in its place.
 */

import type { Span } from "#core/model";
import { blank, firstAtOrAfter, type SyntaxNode, type SyntaxTree } from "#languages/syntax";
import { LineIndex } from "#text/lines";
import { type Block, blocksOf } from "./blocks.ts";
import type { Grammar } from "./tree-sitter.ts";

const MAX_BROKEN_BLOCKS = 8;
const MAX_TEXT_LENGTH = 500_000;
/** The search may parse this many times the length of the text, and a little more for a short one. */
const EFFORT = 12;
const LEAST_EFFORT = 20_000;
const CONDITIONAL_DIRECTIVE = /^[ \t]*#[ \t]*(?:if|el|endif)\w*\b.*/gm;
/** Without its opening tag, a part of a PHP file is text. */
const OPENING_TAG = /^<\?\w*/m;
/** A plain quote that runs over several lines is more likely unclosed than meant. */
const BLOCK_LITERAL = /^(?!["'][^"'])/;
const LITERAL_TYPE = /string|heredoc|nowdoc|text_block/;

/** A block that does not parse, and the own lines of the blocks around it. */
interface Fault {
  block: Block;
  frame: number[];
}

/** `parseBroken` parses a text with the offsets of `text`, as well as it can. Nothing if the errors cannot be confined. */
export function isolateErrors(
  grammar: Grammar,
  tree: SyntaxTree,
  text: string,
  parseBroken: (text: string) => SyntaxTree,
): SyntaxTree | undefined {
  if (text.length > MAX_TEXT_LENGTH) {
    return undefined;
  }
  const search = new Search(grammar, tree, text);
  const faults = search.faults();
  if (faults.length === 0) {
    return undefined;
  }
  const lines = new LineIndex(text);
  const spanOf = ({ block }: Fault): Span => ({
    start: lines.startOf(block.firstLine),
    end: lines.endOf(block.lastLine),
  });
  const whole = grammar.parse(blanked(text, faults.map(spanOf)), tree.root.source);
  if (whole.problems.length > 0) {
    return undefined;
  }
  for (const fault of faults) {
    const span = spanOf(fault);
    const alone = parseBroken(search.inPlace(fault));
    const problems = alone.problems.filter(({ start }) => span.start <= start && start <= span.end);
    graft(alone.root, whole.root, span);
    // A parser can recover worse from a block alone than it did in the whole file.
    if (hasNodeFor(tree.root, span, text) && !hasNodeFor(whole.root, span, text)) {
      return undefined;
    }
    whole.problems.push(...(problems.length > 0 ? problems : [span]));
  }
  return { root: whole.root, problems: whole.problems, comments: commentsOf(whole, tree, faults.map(spanOf)) };
}

/** Whether one node, other than an error, covers all the code of a span and no more. */
function hasNodeFor(node: SyntaxNode, span: Span, text: string): boolean {
  const code = text.slice(span.start, span.end);
  const [start, end] = [span.end - code.trimStart().length, span.start + code.trimEnd().length];
  const covers = (child: SyntaxNode): boolean => child.start <= start && end <= child.end;
  for (let inner = node.children.find(covers); inner; inner = inner.children.find(covers)) {
    if (inner.start === start && inner.end === end && inner.type !== "ERROR") {
      return true;
    }
  }
  return false;
}

function blanked(text: string, spans: readonly Span[]): string {
  const pieces = spans.map(
    ({ start, end }, index) => text.slice(spans[index - 1]?.end ?? 0, start) + blank(text.slice(start, end)),
  );
  return pieces.join("") + text.slice(spans.at(-1)?.end ?? 0);
}

function commentsOf(whole: SyntaxTree, first: SyntaxTree, spans: readonly Span[]): Span[] {
  const inside = first.comments.filter(({ start, end }) =>
    spans.some((span) => span.start <= start && end <= span.end),
  );
  return [...whole.comments, ...inside].sort((left, right) => left.start - right.start);
}

class Search {
  private readonly grammar: Grammar;
  /** The code alone: comments, conditional directives and the opening tag are blank. */
  private readonly lines: LineIndex;
  private readonly openingTag: RegExpExecArray | null;
  private readonly literals: Span[];
  private effortLeft: number;

  constructor(grammar: Grammar, tree: SyntaxTree, text: string) {
    const code = blanked(text, tree.comments).replace(CONDITIONAL_DIRECTIVE, blank);
    this.grammar = grammar;
    this.openingTag = OPENING_TAG.exec(code);
    this.lines = new LineIndex(code.replace(OPENING_TAG, blank));
    this.literals = blockLiterals(tree.root);
    this.effortLeft = text.length * EFFORT + LEAST_EFFORT;
  }

  /** In source order. None if the search takes too long, or the layout proves wrong. */
  faults(): Fault[] {
    const { lines, literals } = this;
    const isVerbatim = (line: number): boolean =>
      (literals[firstAtOrAfter(literals, lines.startOf(line)) - 1]?.end ?? 0) > lines.startOf(line);
    const faults = this.faultsAmong(blocksOf(lines, isVerbatim), []);
    if (faults.length > MAX_BROKEN_BLOCKS) {
      return [];
    }
    const isMisled = faults.some((fault, index) => faults.slice(index + 1).some((later) => this.areOne(fault, later)));
    return this.effortLeft < 0 || isMisled ? [] : faults;
  }

  /** Whether two blocks fail only because the layout has cut one construct in two. */
  private areOne(first: Fault, last: Fault): boolean {
    const joined = { ...first.block, lastLine: last.block.lastLine };
    return this.effortLeft >= 0 && first.frame === last.frame && this.parses([...first.frame, ...linesOf([joined])]);
  }

  /** The text with nothing but the block and its frame, each at its offset. */
  inPlace({ block, frame }: Fault): string {
    const { lines, openingTag } = this;
    const kept = new Set([...frame, ...linesOf([block])]);
    const text = lines.text
      .split("\n")
      .map((line, index) => (kept.has(index + 1) ? line : blank(line)))
      .join("\n");
    const tag = openingTag?.[0] ?? "";
    const at = openingTag?.index ?? 0;
    return text.slice(0, at) + tag + text.slice(at + tag.length);
  }

  private faultsAmong(blocks: readonly Block[], frame: number[]): Fault[] {
    const [block] = blocks;
    if (!block || this.effortLeft < 0 || this.parses([...frame, ...linesOf(blocks)])) {
      return [];
    }
    if (blocks.length > 1) {
      const middle = blocks.length >>> 1;
      const early = this.faultsAmong(blocks.slice(0, middle), frame);
      const isHopeless = frame.length === 0 && early.length > MAX_BROKEN_BLOCKS;
      return isHopeless ? early : [...early, ...this.faultsAmong(blocks.slice(middle), frame)];
    }
    const innerFrame = [...frame, ...block.ownLines];
    const inner =
      block.children.length > 0 && this.parses(innerFrame) ? this.faultsAmong(block.children, innerFrame) : [];
    const broken = new Set(linesOf(inner.map((fault) => fault.block)));
    const isAll = inner.length > 0 && this.parses([...frame, ...linesOf(blocks).filter((line) => !broken.has(line))]);
    return isAll ? inner : [{ block, frame }];
  }

  private parses(kept: readonly number[]): boolean {
    const code = kept.toSorted((left, right) => left - right).map((line) => this.lines.textOf(line).trimEnd());
    const text = `${this.openingTag?.[0] ?? ""}\n${code.join("\n")}\n`;
    this.effortLeft -= text.length;
    return this.grammar.parse(text, text).problems.length === 0;
  }
}

/** The numbers of all lines of the blocks. */
function linesOf(blocks: readonly Block[]): number[] {
  return blocks.flatMap(({ firstLine, lastLine }) =>
    Array.from({ length: lastLine - firstLine + 1 }, (_, offset) => firstLine + offset),
  );
}

function blockLiterals(node: SyntaxNode): Span[] {
  if (!LITERAL_TYPE.test(node.type)) {
    return node.children.flatMap(blockLiterals);
  }
  return node.text.includes("\n") && BLOCK_LITERAL.test(node.text) ? [node] : [];
}

/** Moves the nodes that start in the span from one tree to the same place in another. */
function graft(from: SyntaxNode, onto: SyntaxNode, span: Span): void {
  for (const node of from.children.filter(({ start, end }) => start <= span.end && span.start < end)) {
    const isTwin = ({ type, role, start }: SyntaxNode): boolean =>
      type === node.type && (start === node.start || (role === "body" && node.role === "body"));
    const twin = onto.children.find(isTwin);
    if (twin || node.start < span.start) {
      graft(node, twin ?? onto, span);
      continue;
    }
    clip(node, span.end);
    node.parent = onto;
    onto.children = onto.children.toSpliced(firstAtOrAfter(onto.children, node.start), 0, node);
    // A body without braces ends with its last statement.
    for (let outer: SyntaxNode | undefined = onto; outer; outer = outer.parent) {
      outer.start = Math.min(outer.start, node.start);
      outer.end = Math.max(outer.end, node.end);
    }
  }
}

/** A block that lacks its closer may have taken that of its frame. */
function clip(node: SyntaxNode, end: number): void {
  if (node.end > end) {
    node.end = end;
    node.children = node.children.filter(({ start }) => start < end);
    for (const child of node.children) {
      clip(child, end);
    }
  }
}
