/**
 * What Scanwright knows about one file. This is plain data: it crosses process boundaries and is cached.
 *
 * Offsets count UTF-16 units in the file's decoded text, which has no BOM and only LF line endings.
 * Lines are 1-based and inclusive.
 */

import type { Expression } from "./expressions.ts";
import type { Links } from "./links.ts";

export type SymbolType =
  | "imports"
  | "class"
  | "function"
  | "method"
  | "constructor"
  | "struct"
  | "union"
  | "enum"
  | "enum-member"
  | "interface"
  | "trait"
  | "impl"
  | "namespace"
  | "module"
  | "type"
  | "constant"
  | "variable"
  | "property"
  | "macro"
  | "test"
  | "table"
  | "column"
  | "view"
  | "index"
  | "procedure"
  | "trigger"
  | "sequence"
  | "rule"
  | "at-rule"
  | "mixin"
  | "element"
  | "form"
  | "block"
  | `heading-${1 | 2 | 3 | 4 | 5 | 6}`
  | "code-block"
  | "section"
  | "paragraph"
  | "cell"
  | "key";

/** The `parent` of a top-level symbol, and the enclosing symbol of code that stands outside all of them. */
export const TOP_LEVEL = -1;

export interface CodeSymbol {
  type: SymbolType;
  /** The bare identifier, or the title of a heading or a test. */
  name: string;
  /** An index into the file's symbols, which list parents before their children. */
  parent: number;
  /** The type that a member written outside it belongs to: a Go receiver, `P` in `P::size`, a prototype. */
  owner?: string;
  /** The range runs from the first decorator or `export` to the last character. A comment above is outside it. */
  start: number;
  end: number;
  startLine: number;
  endLine: number;
  nameLine: number;
  /** Where the comment that touches the symbol from above begins. */
  commentStart?: number;
  /** What follows the name, on one line: `(self, n: int) -> int`, `(Base)`, `= 3`. */
  signature?: string;
  decorators?: string[];
  modifiers?: string[];
  /** The first line or sentence of its documentation. */
  doc?: string;
  /** True when the language or its conventions keep it from other packages. */
  isPrivate?: boolean;
  /** True when its parent does not know it by name, as in a callback or an unnamed object. */
  isLocal?: boolean;
  /** True for a prototype, an overload's signature or an abstract member, whose body is elsewhere. */
  isDeclaration?: boolean;
  /** A function that is written as several clauses, each with a body of its own. */
  hasClauses?: boolean;
  /** True for one of the signatures that only describe the function of its name below them. */
  isOverload?: boolean;
  branches?: number;
  maxDepth?: number;
  /** Equal for functions whose parameters and bodies differ only in layout and comments. */
  bodyHash?: number;
}

/** One line of a condensed body. The text `...` alone stands for a run of dropped statements. */
export interface SkeletonLine {
  /** 0 for the body's own statements, and one more inside each block. */
  depth: number;
  text: string;
  startLine: number;
  endLine: number;
}

export const DROPPED = "...";

export interface SyntaxProblem {
  line: number;
  endLine: number;
  /** True when a parser that implements the whole language reported it, so it cannot be a gap in a grammar. */
  isCertain?: boolean;
  /** True when the code is valid, but nested too deeply or too long to be read whole. */
  isTooDeep?: boolean;
  /** True when the code was read whole, but breaks a rule of its language that the grammar does not enforce. */
  breaksRule?: boolean;
}

export interface Span {
  start: number;
  end: number;
}

/** The bulky facts, which are extracted only for the few files that a reply shows closely. */
export interface FileDetail {
  /** By symbol index. `TOP_LEVEL` holds the statements that stand outside every symbol. */
  skeletons: Map<number, SkeletonLine[]>;
  comments: Span[];
  /** Literals that cover several lines, inside which white space has meaning. */
  multilineStrings: Span[];
}

export interface ImageFacts {
  format: string;
  width: number;
  height: number;
  /** The dominant colours as `#rrggbb`, most common first. */
  colours: string[];
  /** A guess, such as `photo`, `icon` or `screenshot`. */
  content?: string;
}

/** `markup` (CSS, SQL, HTML) is shown without blanks, comments and closers; `prose` and `data` stay verbatim. */
export type FileKind = "code" | "markup" | "prose" | "data" | "image";

export interface FileFacts {
  /** The `id` of the file's language. */
  language: string;
  kind: FileKind;
  lineCount: number;
  /** The first line or sentence of the file's own documentation; never a licence header. */
  doc?: string;
  isGenerated?: boolean;
  /** In source order. */
  symbols: CodeSymbol[];
  /**
   * Headers for hardware define millions of macros that nothing calls. A file of nothing else has the `hashOfName` of
   * each here, sorted, and its `symbols` stay compressed until they are first read.
   */
  macroTable?: Float64Array;
  problems: SyntaxProblem[];
  /** What the call graph is built from. Absent for prose, data and style sheets. */
  links?: Links;
  detail?: FileDetail;
  /** Made on request, and then in place of the symbols and links. */
  expressions?: Expression[];
  /** For an image, whose `doc` says the same in words. */
  image?: ImageFacts;
}
