/** Reads the head of a declaration as a row of units: names, names with arguments, keywords and pointer marks. */

import { words } from "../rules.ts";
import type { Draft } from "./draft.ts";

export interface Unit {
  /** A `group` is a declarator in parentheses, with what follows it: `(*handler)(int)`. */
  kind: "name" | "call" | "group" | "pointer" | "specifier" | "primitive" | "tag" | "attribute";
  first: number;
  last: number;
  /** Where its arguments or parameters open. */
  open: number | undefined;
  /** Whether it is spelt as macros are. */
  isMacro: boolean;
}

const KINDS = new Map<string, Unit["kind"]>(
  Object.entries({
    specifier: `const volatile static extern inline virtual explicit friend constexpr consteval constinit mutable
      register typedef typename thread_local noexcept override final throw`,
    primitive: "void char short int long float double signed unsigned bool auto",
    tag: "struct class union enum",
    attribute: `__attribute__ __attribute __declspec alignas _Alignas __asm__ __asm asm __extension__ _Noreturn restrict
      __restrict __restrict__ __inline __inline__ __forceinline _Thread_local __thread _Complex _Nullable _Nonnull
      __cdecl __stdcall __fastcall __thiscall __vectorcall __unaligned`,
  }).flatMap(([kind, list]) => words(list).map((word) => [word, kind as Unit["kind"]])),
);
const TAKES_ARGUMENTS = /^(?:__attribute|__declspec|_?[aA]lignas|_*asm|noexcept|throw|explicit)/;
const TYPE_OPERATOR = /^(?:decltype|_*typeof_*|typeof_unqual|_Atomic|_BitInt)$/;
const MACRO_NAME = /^_*[A-Z][A-Z0-9_]+$|^__|^_[A-Z]\w*_$|^[A-Z]\w*_[A-Z]{3,}$/;
/** `int deflate OF((z_streamp stream));` hid its parameters from compilers older than prototypes. */
const PROTOTYPE_MACRO = /^(?:OF|Z_ARG|_*P_?|_*PROTO|PARAMS|_ANSI_ARGS_)$/;
const POINTER_MARKS = new Set(["*", "&", "&&", "..."]);
const SIMPLE_ARGUMENT = /^(?:\w+|::|[<>,])$/;
const MAX_UNITS = 64;
const MAX_OPERATOR_TOKENS = 40;

export function isMacroName(name: string): boolean {
  return MACRO_NAME.test(name);
}

export function keywordKind(word: string): Unit["kind"] | undefined {
  return KINDS.get(word);
}

/** Template arguments that are more than names are fused, since the grammar fails on many. Gives the last token. */
export function readTemplateArguments(draft: Draft, open: number): number | undefined {
  const close = draft.text(open) === "<" ? draft.closingAngle(open) : undefined;
  for (let index = open + 1; close !== undefined && index < close; index++) {
    const { text, isWord } = draft.at(index);
    const isPlainPointer = text === "*" && /^[>,]$/.test(draft.text(index + 1));
    const followsName = isWord && draft.at(index - 1).isWord && !KINDS.has(draft.text(index - 1));
    if (followsName || !(isPlainPointer || SIMPLE_ARGUMENT.test(text)) || /^(?:typename|template)$/.test(text)) {
      draft.fuse(open + 1, close - 1);
      break;
    }
  }
  return close;
}

/** Fuses the name of an operator or a conversion, which the grammar reads only in some places. Gives its last token. */
export function readOperator(draft: Draft, first: number): number | undefined {
  if (draft.text(first) !== "operator") {
    return undefined;
  }
  const end = draft.find(draft.after(first + 1), first + MAX_OPERATOR_TOKENS, "(", ")", ";");
  if (draft.text(end) !== "(" && draft.text(first - 1) !== "::") {
    return undefined;
  }
  draft.fuse(first, end - 1);
  return end - 1;
}

/** The last token of a name such as `a::B<T>::~B` or `operator()`. */
function readName(draft: Draft, first: number, limit: number): number {
  let index = first;
  for (;;) {
    while (/^(?:::|~)$/.test(draft.text(index)) || draft.text(index - 1) + draft.text(index) === "::template") {
      index++;
    }
    const operatorEnd = readOperator(draft, index);
    if (operatorEnd !== undefined || draft.text(index) === "*") {
      return operatorEnd ?? index;
    }
    index = readTemplateArguments(draft, index + 1) ?? index;
    if (draft.text(index + 1) !== "::" || index + 1 >= limit) {
      return index;
    }
    index++;
  }
}

function isDeclaratorGroup(draft: Draft, open: number): boolean {
  const next = draft.text(draft.after(open));
  return next === "(" || (next === "[" && /^[*&]$/.test(draft.text(open + 1)));
}

export function readUnit(draft: Draft, first: number, limit: number): Unit | undefined {
  const { text, isWord } = draft.at(first);
  const unit = (kind: Unit["kind"], last: number, open?: number): Unit => ({ kind, first, last, open, isMacro: false });
  const hasArguments = draft.text(first + 1) === "(";
  const isName =
    text === "class" ? draft.text(first - 1) === "struct" : hasArguments && (text === "final" || text === "override");
  const keyword = isName ? undefined : KINDS.get(text);
  if (first >= limit || text === "requires" || text === "try") {
    return undefined;
  }
  if (keyword && hasArguments && TAKES_ARGUMENTS.test(text)) {
    draft.fuse(first + 2, draft.after(first + 1) - 2);
    return unit(keyword, draft.after(first + 1) - 1);
  }
  if (keyword) {
    return unit(keyword, first);
  }
  if (POINTER_MARKS.has(text)) {
    return unit("pointer", first);
  }
  if (text === "[" && draft.text(first + 1) === "[") {
    return unit("attribute", draft.after(first) - 1);
  }
  if (text === "(") {
    const next = draft.after(first);
    return draft.text(next) === "(" ? unit("group", draft.after(next) - 1, next) : unit("group", next - 1);
  }
  if (hasArguments && TYPE_OPERATOR.test(text)) {
    const close = draft.after(first + 1) - 1;
    draft.fuse(first, close);
    return unit("name", draft.text(close + 1) === "::" ? readName(draft, close + 1, limit) : close);
  }
  if (!isWord && text !== "::" && text !== "~") {
    return undefined;
  }
  const last = Math.max(first, readName(draft, first, limit));
  if (draft.text(last) === "*" && draft.text(last - 1) === "::") {
    draft.blank(first, last - 1);
    return unit("pointer", last);
  }
  if (PROTOTYPE_MACRO.test(draft.text(last + 1)) && draft.text(last + 2) + draft.text(last + 3) === "((") {
    draft.blank(last + 1, last + 2);
    draft.blank(draft.after(last + 2) - 1);
    return unit("call", draft.after(last + 2) - 1, last + 3);
  }
  const isCall = draft.text(last + 1) === "(" && !isDeclaratorGroup(draft, last + 1);
  const named = isCall ? unit("call", draft.after(last + 1) - 1, last + 1) : unit("name", last);
  const next = draft.at(named.last + 1);
  const isBeforeName =
    next.isWord && !next.startsLine && !KINDS.has(next.text) && !/^__|^[A-Z_\d]+$|^requires$|^try$/.test(next.text);
  const standsForType = isCall && /^[A-Z]/.test(text) && named.last === last + 3 && (next.text === "*" || isBeforeName);
  named.isMacro = last === first && (isMacroName(text) || standsForType);
  return named;
}

export function readUnits(draft: Draft, from: number, limit: number): Unit[] {
  const units: Unit[] = [];
  let unit = readUnit(draft, from, limit);
  for (; unit && units.length < MAX_UNITS; unit = readUnit(draft, unit.last + 1, limit)) {
    units.push(unit);
  }
  return units;
}
