/**
 * Keeps a syntax error from hiding the rest of a file.
 *
 * One unclosed bracket can make tree-sitter give up on everything after it. Indentation shows where the bracket was
 * meant to close, so the text is parsed again with the closer in place. Where that is not enough, the blocks that do
 * not parse are read apart from the rest.
 */

import type { Span } from "#core/model";
import { blank, firstAtOrAfter, type ProblemSpan, type SyntaxNode, type SyntaxTree } from "#languages/syntax";
import { applyEdits } from "#text/edits";
import { LineIndex } from "#text/lines";
import { indentOf } from "./blocks.ts";
import { isolateErrors } from "./isolate.ts";
import type { Grammar } from "./tree-sitter.ts";
import type { CopiedTree } from "./wasm-tree.ts";

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
const CONFLICT_MARKER = /^(?:<{7}|\|{7}|>{7})(?: .*)?$|^={7}$/gm;
const TEMPLATE_TAG = /^[ \t]*\{%-? *(?:if|for|block|load|extends)\b/m;
const MAX_REPAIRS = 50;

interface Insertion {
  at: number;
  text: string;
}

/** `symbolTypes` are the node types that define symbols; the tree with more of them wins. */
export function parseWithRepair(grammar: Grammar, text: string, source: string, symbolTypes: object): SyntaxTree {
  let tree = grammar.parse(text, source);
  if (tree.problems.every(({ isTooDeep }) => isTooDeep)) {
    return tree;
  }
  const markers: ProblemSpan[] = [];
  let readable = text;
  if (/^<{7} /m.test(text)) {
    readable = text.replace(CONFLICT_MARKER, (marker, start: number) => {
      markers.push({ start, end: start + marker.length, isCertain: true });
      return blank(marker);
    });
    tree = grammar.parse(readable, source);
  }
  const withClosers = (parsed: CopiedTree, part: string): SyntaxTree => {
    const repaired = closeBrackets(grammar, parsed, part, source);
    return repaired && countNodes(repaired.root, symbolTypes) >= countNodes(parsed.root, symbolTypes)
      ? repaired
      : parsed;
  };
  const closed = withClosers(tree, readable);
  // A template's errors are everywhere, and searching for them takes many parses.
  const isolated = TEMPLATE_TAG.test(text)
    ? undefined
    : isolateErrors(grammar, tree, readable, (part) => withClosers(grammar.parse(part, source), part));
  const best = isolated && findsMore(closed, isolated, symbolTypes) ? isolated : closed;
  return { ...best, problems: [...markers, ...best.problems] };
}

function closeBrackets(grammar: Grammar, tree: CopiedTree, text: string, source: string): SyntaxTree | undefined {
  const lines = new LineIndex(text);
  const unclosed = findUnclosed(tree.brackets, lines);
  if (unclosed.length === 0 || unclosed.length > MAX_REPAIRS) {
    return undefined;
  }
  // Inner brackets come first, which is the order in which they close at one place.
  const insertions = unclosed.map((opener) => closerFor(opener, lines, tree.comments)).sort((a, b) => a.at - b.at);
  const edits = insertions.map(({ at, text: closer }) => ({ start: at, end: at, text: closer }));
  const repaired = grammar.parse(applyEdits(text, edits), applyEdits(source, edits));
  removeInsertions(repaired, insertions, source);
  repaired.problems.push(...unclosed.map((start) => ({ start, end: start + 1 })));
  return repaired;
}

/** The offsets of opening brackets that nothing closes, innermost first. */
function findUnclosed(brackets: readonly number[], lines: LineIndex): number[] {
  const { text } = lines;
  const surplus = brackets.reduce((sum, offset) => sum + (CLOSERS[text.charAt(offset)] ? 1 : -1), 0);
  if (surplus <= 0) {
    return [];
  }
  const open: number[] = [];
  const unclosed: number[] = [];
  for (const offset of brackets) {
    const bracket = text.charAt(offset);
    if (CLOSERS[bracket]) {
      open.push(offset);
      continue;
    }
    const line = lines.lineAt(offset);
    const indent = indentOf(lines, line);
    const fits = (opener: number): boolean => CLOSERS[text.charAt(opener)] === bracket;
    const isAligned = (opener: number): boolean => fits(opener) && indentOf(lines, lines.lineAt(opener)) <= indent;
    const trustsIndent = offset === lines.startOf(line) + indent && unclosed.length < surplus;
    const aligned = trustsIndent ? open.findLastIndex(isAligned) : -1;
    const match = aligned >= 0 ? aligned : open.findLastIndex(fits);
    if (match >= 0) {
      unclosed.push(...open.splice(match).slice(1).reverse());
    }
  }
  return unclosed.concat(open.reverse());
}

/** A brace, or a bracket that ends its line, closes after the lines indented below it; any other on its own line. */
function closerFor(opener: number, lines: LineIndex, comments: readonly Span[]): Insertion {
  const { text } = lines;
  const closer = CLOSERS[text.charAt(opener)] ?? "";
  const first = lines.lineAt(opener);
  const codeEnd = Math.min(lines.endOf(first), comments[firstAtOrAfter(comments, opener)]?.start ?? text.length);
  const rest = text.slice(opener + 1, codeEnd).trimEnd();
  if (closer !== "}" && rest !== "" && !rest.endsWith(",")) {
    return { at: opener + 1 + rest.replace(/[:;{]$/, "").length, text: closer };
  }
  const indent = indentOf(lines, first);
  let last = first;
  for (let line = first + 1; line <= lines.count; line++) {
    if (lines.textOf(line).trim() !== "") {
      if (indentOf(lines, line) <= indent) {
        break;
      }
      last = line;
    }
  }
  return { at: lines.endOf(last), text: `\n${closer}` };
}

function removeInsertions(tree: SyntaxTree, insertions: readonly Insertion[], source: string): void {
  const original = (offset: number): number => {
    let shifted = offset;
    for (const { at, text } of insertions) {
      shifted -= Math.max(0, Math.min(text.length, shifted - at));
    }
    return shifted;
  };
  const shift = (span: Span): void => {
    span.start = original(span.start);
    span.end = original(span.end);
  };
  const shiftNode = (node: SyntaxNode): void => {
    shift(node);
    node.source = source;
    node.tokens.forEach(shiftNode);
    node.children.forEach(shiftNode);
  };
  shiftNode(tree.root);
  tree.comments.forEach(shift);
  tree.problems.forEach(shift);
}

function countNodes(node: SyntaxNode, types: object): number {
  return node.children.reduce(
    (count, child) => count + countNodes(child, types),
    Number(Object.hasOwn(types, node.type)),
  );
}

/** Whether the second tree finds definitions that the first lacks or misplaces, and loses no more than it finds. */
function findsMore(first: SyntaxTree, second: SyntaxTree, types: object): boolean {
  const [old, now] = [placements(first.root, types), placements(second.root, types)];
  const found = now.difference(old).size;
  return found > 0 && found >= old.difference(now).size;
}

/** Says of each definition what it is, where it starts and ends, and where the one around it starts. */
function placements(node: SyntaxNode, types: object, around = -1, found = new Set<string>()): Set<string> {
  const isDefinition = Object.hasOwn(types, node.type);
  if (isDefinition) {
    found.add(`${node.type} ${node.start} ${node.end} ${around}`);
  }
  for (const child of node.children) {
    placements(child, types, isDefinition ? node.start : around, found);
  }
  return found;
}
