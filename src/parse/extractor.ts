/** Text in, facts out. No syntax tree gets past this module. */

import type { CodeSymbol, FileFacts, SyntaxProblem } from "#core/model";
import type { Occurrences } from "#core/occurrences";
import { hasGeneratedMark, isMinified } from "#core/roles";
import { rulesFor } from "#frameworks/registry";
import type { CellReader } from "#languages/cells";
import type { GrammarReader, Language, ScanReader } from "#languages/language";
import { expressionsOf } from "#languages/shared/expressions/index";
import { type ProblemSpan, SyntaxNode, type SyntaxTree } from "#languages/syntax";
import { JoinedCells, withCellRule } from "./cells.ts";
import { CompiledTable } from "./compiled-table.ts";
import { setPresent } from "./describe.ts";
import { linkDetails } from "./links/details.ts";
import { findOccurrences } from "./links/occurrences.ts";
import { Recorder } from "./links/recorder.ts";
import { TermWriter } from "./links/terms.ts";
import { Outline } from "./outline.ts";
import { ownLineSkeletons } from "./own-lines.ts";
import { nestScanned } from "./scanned.ts";
import { codeSkeletons, multilineStrings } from "./skeleton.ts";
import { Source, summarize } from "./source.ts";
import { withoutNumberTables } from "./tree/number-tables.ts";
import { parseWithRepair } from "./tree/repair.ts";
import type { TreeSitter } from "./tree/tree-sitter.ts";

const MAX_PROBLEMS = 200;

export interface ExtractOptions {
  withDetail?: boolean;
  withOccurrences?: boolean;
  onlyExpressions?: boolean;
  /** Set for a second try, after a file took its process down. */
  avoidsFastParser?: boolean;
}

export class Extractor {
  private readonly tables = new Map<Language, CompiledTable>();
  private treeSitter: TreeSitter | undefined;

  /** `text` has no BOM and only LF line endings. */
  async extract(language: Language, path: string, text: string, options: ExtractOptions = {}): Promise<FileFacts> {
    const { reader } = language;
    if ("inspect" in reader) {
      throw new Error(`${language.name} is not text.`);
    }
    if ("scan" in reader) {
      return scanFacts(language, reader, { path, text }, options);
    }
    if ("cellsIn" in reader) {
      return this.cellFacts(language, reader, { path, text }, options);
    }
    const tree = await this.parse(reader, path, text, options);
    if (options.onlyExpressions) {
      const facts = baseFacts(language, new Source(text, tree.comments), [], tree.problems, undefined);
      return { ...facts, expressions: expressionsOf(tree.root, text, reader.expressions) };
    }
    const table = this.tables.getOrInsertComputed(language, () => new CompiledTable(reader.table, rulesFor(language)));
    return treeFacts(language, tree, table, text, options);
  }

  private async cellFacts(
    language: Language,
    reader: CellReader,
    { path, text }: { path: string; text: string },
    options: ExtractOptions,
  ): Promise<FileFacts> {
    const { cells, problems } = reader.cellsIn(text);
    const joined = new JoinedCells(reader, cells, text);
    const tree = await this.parse({ ...reader.code, prepare: () => joined.prepared }, path, joined.code, options);
    const table = this.tables.getOrInsertComputed(
      language,
      () => new CompiledTable(withCellRule(reader.code.table), rulesFor(language)),
    );
    joined.markCells(tree.root);
    const facts = treeFacts(language, tree, table, joined.code, options);
    joined.place(facts);
    return problems.length === 0 ? facts : { ...facts, problems: problemLines(problems, new Source(text, [])) };
  }

  async grammars(): Promise<TreeSitter> {
    this.treeSitter ??= new (await import("./tree/tree-sitter.ts")).TreeSitter();
    return this.treeSitter;
  }

  async parse(reader: GrammarReader, path: string, text: string, options: ExtractOptions): Promise<SyntaxTree> {
    const prepared = reader.prepare?.(text) ?? text;
    const fast = options.avoidsFastParser ? undefined : reader.fastParse?.(path, prepared, text);
    if (fast && !Array.isArray(fast)) {
      return { ...fast, prepared };
    }
    const name = typeof reader.grammar === "string" ? reader.grammar : reader.grammar(path, text);
    const grammar = await (await this.grammars()).load(name);
    const readable = isCloseLook(options) ? prepared : withoutNumberTables(prepared);
    const tree = parseWithRepair(grammar, readable, text, reader.table.symbols);
    return { ...tree, prepared, problems: fast ?? tree.problems };
  }
}

function isCloseLook({ withDetail, withOccurrences, onlyExpressions }: ExtractOptions): boolean {
  return Boolean(withDetail || withOccurrences || onlyExpressions);
}

function scanFacts(
  language: Language,
  reader: ScanReader,
  { path, text }: { path: string; text: string },
  options: ExtractOptions,
): FileFacts {
  const scan = reader.scan(text);
  const source = new Source(text, scan.comments ?? []);
  const facts = baseFacts(language, source, nestScanned(scan.symbols, source), scan.problems ?? [], scan.doc);
  const { link } = reader;
  // A template's links serve only questions about one name.
  if (link && options.withOccurrences) {
    const tree = {
      root: new SyntaxNode("template", text, 0, text.length),
      comments: scan.comments ?? [],
      problems: [],
    };
    const table = new CompiledTable({ symbols: {}, links: { template: (root, linker) => link(root, linker, path) } });
    facts.links = treeFacts(language, tree, table, text, { withOccurrences: true }).links;
  }
  if (options.withDetail) {
    const skeletons = ownLineSkeletons(facts.symbols, language.kind, source, scan.hasWholeHeaders);
    facts.detail = { skeletons, comments: scan.comments ?? [], multilineStrings: scan.multilineStrings ?? [] };
  }
  return facts;
}

function treeFacts(
  language: Language,
  tree: SyntaxTree,
  table: CompiledTable,
  text: string,
  options: ExtractOptions,
): FileFacts {
  const source = new Source(text, tree.comments);
  const outline = new Outline(tree.root, table, source);
  const recorder = new Recorder(outline, table, source, options.withOccurrences === true);
  if (options.withOccurrences && language.resolution) {
    linkDetails(tree, table.table, recorder, language.resolution.family);
  }
  const errors = tree.problems.length > 0 ? tree.problems : recorder.problems;
  const problems = [...errors, ...outline.problems.filter(({ breaksRule }) => !breaksRule || errors.length === 0)];
  const facts = baseFacts(language, source, outline.symbols, problems, table.table.fileDoc?.(tree.root));
  if (language.resolution) {
    const hoistsLocals = table.table.hoistsLocals === true;
    const hasImplicitReceiver = language.resolution.hasImplicitReceiver === true;
    const terms = new TermWriter(outline.symbols, recorder, { hoistsLocals, hasImplicitReceiver });
    const occurrences = (): Occurrences => findOccurrences({ tree, outline, recorder, terms });
    facts.links = terms.write(outline, source, options.withOccurrences ? occurrences : undefined);
  }
  if (options.withDetail) {
    const strings = multilineStrings(tree.root);
    const skeletons =
      language.kind === "code"
        ? codeSkeletons(tree.root, outline, table, source, strings)
        : ownLineSkeletons(outline.symbols, language.kind, source);
    facts.detail = { skeletons, comments: tree.comments, multilineStrings: strings };
  }
  return facts;
}

function baseFacts(
  language: Language,
  source: Source,
  symbols: CodeSymbol[],
  problems: readonly ProblemSpan[],
  documentation: string | undefined,
): FileFacts {
  const { text, lines } = source;
  const facts: FileFacts = {
    language: language.id,
    kind: language.kind,
    lineCount: lines.count,
    symbols,
    problems: problemLines(problems, source),
  };
  const firstDocumented = symbols.find((symbol) => symbol.type !== "imports");
  const isGenerated = language.kind !== "prose" && (hasGeneratedMark(text) || isMinified(text.length, lines.count));
  setPresent(facts, {
    doc:
      documentation === undefined
        ? source.leadingDoc(firstDocumented?.commentStart ?? text.length)
        : summarize(documentation),
    isGenerated: isGenerated || undefined,
  });
  return facts;
}

/** One problem a line, in order. */
function problemLines(spans: readonly ProblemSpan[], { lines }: Source): SyntaxProblem[] {
  const lineOf = (offset: number): number => Math.min(lines.lineAt(offset), Math.max(1, lines.count));
  const problems = new Map<number, SyntaxProblem>();
  for (const { start, end, ...flags } of spans.toSorted((left, right) => left.start - right.start)) {
    if (problems.size < MAX_PROBLEMS) {
      const line = lineOf(start);
      problems.getOrInsert(line, { line, endLine: lineOf(Math.max(start, end - 1)), ...flags });
    }
  }
  return [...problems.values()];
}
