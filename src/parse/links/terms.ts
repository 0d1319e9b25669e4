/** The last pass: replaces local names by their values, and stores each distinct expression once. */

import {
  type Binding,
  type Links,
  NO_TERM,
  Op,
  REFERENCE_WIDTH,
  ReferenceKind,
  type SymbolTypes,
  TERM_WIDTH,
} from "#core/links";
import { type CodeSymbol, TOP_LEVEL } from "#core/model";
import { type Occurrences, Role } from "#core/occurrences";
import { isCallable, isType } from "#core/symbols";
import type { Value } from "#languages/linker";
import { argumentNodes, typeArgumentNodes } from "#languages/shared/node-types";
import type { SyntaxNode } from "#languages/syntax";
import { setPresent } from "../describe.ts";
import type { Outline } from "../outline.ts";
import { type Local, type Scope, scopeAround } from "../scope.ts";
import type { Source } from "../source.ts";
import type { Expression } from "./expression.ts";
import type { Recorder } from "./recorder.ts";
import { isOpaque, namedIn } from "./values.ts";

/** Every file's first two terms. */
const UNKNOWN = 0;
const BUILTIN = 1;
const MAX_DEPTH = 200;
const MAX_LOCAL_VALUES = 6;

export interface NamingRules {
  hoistsLocals: boolean;
  hasImplicitReceiver: boolean;
}

export class TermWriter {
  private readonly terms: number[] = [];
  private readonly termsByOp: Map<number, number>[] = [];
  private readonly names = new Map<string, number>();
  private readonly symbols: readonly CodeSymbol[];
  private readonly recorder: Recorder;
  private readonly rules: NamingRules;
  /** The references that got a row, in the order of the rows. */
  readonly written: Expression[] = [];
  private depth = 0;

  constructor(symbols: readonly CodeSymbol[], recorder: Recorder, rules: NamingRules) {
    this.symbols = symbols;
    this.recorder = recorder;
    this.rules = rules;
    this.intern(Op.Unknown, 0, 0);
    this.intern(Op.Builtin, 0, 0);
  }

  /** `findOccurrences` runs while terms can still be added. */
  write(outline: Outline, source: Source, findOccurrences?: () => Occurrences): Links {
    const { recorder } = this;
    const references = this.references(source);
    const imports = recorder.imports.map(({ entry, target }) =>
      target ? { ...entry, target: this.termOf(target) } : entry,
    );
    const bindings = recorder.bindings.map(({ owner, name, value, line }): Binding => {
      const term = this.termOf(value);
      return line === undefined ? { owner, name, term } : { owner, name, term, line };
    });
    const types = outline.found.flatMap(({ scope }, symbol) => this.typesOf(symbol, scope) ?? []);
    const occurrences = findOccurrences?.();
    return {
      ...recorder.file,
      ...(occurrences && { occurrences }),
      imports,
      bindings,
      types,
      references,
      namesAsJson: JSON.stringify([...this.names.keys()]),
      terms: new Int32Array(this.terms),
    };
  }

  private references(source: Source): Int32Array {
    const rows = new Int32Array(this.recorder.references.length * REFERENCE_WIDTH);
    let length = 0;
    for (const reference of this.recorder.references) {
      const { node, referenceKind } = reference;
      if (!node || referenceKind === undefined) {
        continue;
      }
      const term = this.termOf(reference);
      const stored = reference.narrowed ? this.termOf(reference.narrowed) : term;
      const op = this.terms[term * TERM_WIDTH];
      // Using a local variable refers to nothing new, but calling one calls what it holds.
      const isDefinition = op === Op.Symbol || op === Op.Import;
      const isMereLocal = reference.local && !isDefinition && referenceKind === ReferenceKind.Use;
      if (term > BUILTIN && !isMereLocal) {
        rows[length++] = reference.call ? this.intern(Op.Call, stored, reference.call.number) : stored;
        rows[length++] = source.lines.lineAt(node.start);
        rows[length++] = scopeAround(node).enclosing;
        rows[length++] = referenceKind;
        this.written.push(reference);
      } else if (reference.first && this.termOf(reference.first) === BUILTIN) {
        this.recorder.roles?.set(node, Role.BuiltinMember);
      }
    }
    return rows.slice(0, length);
  }

  private typesOf(symbol: number, scope: Scope | undefined): SymbolTypes | undefined {
    const recorded = this.recorder.types.get(symbol);
    const callable = scope?.signature || scope?.returned ? this.functionTerm(scope) : undefined;
    if (!recorded && callable === undefined) {
      return undefined;
    }
    const types: SymbolTypes = { symbol };
    setPresent(types, {
      value: recorded?.value ? this.termOf(recorded.value) : callable,
      bases: recorded?.bases?.map((base) => this.termOf(base)),
      owner: recorded?.owner && this.termOf(recorded.owner),
      arity: scope?.signature?.arity,
      accepts: this.recorder.isDetailed ? scope?.signature?.accepts : undefined,
      takesReceiver: scope?.signature?.takesReceiver,
      typeArity: recorded?.typeArity,
    });
    return types;
  }

  private functionTerm(scope: Scope): number {
    const { recorder } = this;
    const result = scope.signature?.result ?? recorder.either(scope.returned ?? []);
    return this.termOf(recorder.callable(result, scope.signature?.parameters));
  }

  termOf(value: Value | undefined): number {
    const expression = value as Expression | undefined;
    if (!expression) {
      return NO_TERM;
    }
    if (expression.term === NO_TERM) {
      // A value that depends on itself, or on too long a chain, is unknown.
      expression.term = UNKNOWN;
      if (this.depth < MAX_DEPTH) {
        this.depth++;
        expression.term = this.convert(expression);
        this.depth--;
      }
    }
    return expression.term;
  }

  private convert(expression: Expression): number {
    const { op } = expression;
    if (expression.scope) {
      return this.functionTerm(expression.scope);
    }
    if (op === Op.Name && expression.node) {
      return this.lookUp(expression, expression.node);
    }
    const first = this.termOf(expression.first);
    switch (op) {
      case Op.Self:
      case Op.Super:
        return this.intern(op, this.receiverHolder(expression.number), 0);
      case Op.Member:
        return first === BUILTIN ? UNKNOWN : this.intern(op, first, this.nameIndex(expression.name));
      case Op.Field:
      case Op.Keyword:
      case Op.Primitive:
        return this.intern(op, first, this.nameIndex(expression.name));
      case Op.Argument:
        this.terms.push(op, first, this.nameIndex(expression.name));
        return this.terms.length / TERM_WIDTH - 1;
      case Op.TypeParameter:
        return this.intern(op, first, expression.number);
      case Op.Call:
        return first <= BUILTIN ? UNKNOWN : this.withArguments(this.intern(op, first, expression.number), expression);
      case Op.AsType:
        // A local name has been replaced by its value.
        return expression.first?.local || first <= BUILTIN ? first : this.intern(op, first, expression.number);
      case Op.Within: {
        const name = this.termOf(expression.second);
        return expression.second?.local ? name : this.intern(op, first, name);
      }
      case Op.Either:
        return this.either(first, this.termOf(expression.second));
      case Op.Collection:
      case Op.List:
      case Op.Function:
      case Op.Record:
      case Op.Applied:
        return this.intern(op, first, this.termOf(expression.second));
      default:
        if (first === NO_TERM) {
          return this.intern(op, expression.number, 0);
        }
        return first <= BUILTIN ? UNKNOWN : this.intern(op, first, expression.number);
    }
  }

  /** A generic function's result depends on what it is given. */
  private withArguments(call: number, { node, first: callee, unwritten }: Expression): number {
    const { recorder } = this;
    const name = callee && namedIn(callee).node;
    if (!recorder.isDetailed || !node) {
      return call;
    }
    const types = name ? typeArgumentNodes(node, name).map((type) => recorder.typed(type)) : [];
    const written = argumentNodes(node).map(({ value, label }) => (label ? recorder.unknown : recorder.value(value)));
    const passed = unwritten ? [unwritten] : written;
    if (types.every(isOpaque) && passed.every(isOpaque)) {
      return call;
    }
    return this.intern(Op.Given, call, this.termOf(recorder.list([recorder.list(types), ...passed])));
  }

  private either(left: number, right: number): number {
    return left === right ? left : this.intern(Op.Either, left, right);
  }

  private anyOf(locals: readonly Local[]): number {
    let term = NO_TERM;
    for (const { value } of locals) {
      term = term === NO_TERM ? this.termOf(value) : this.either(term, this.termOf(value));
    }
    return term;
  }

  private lookUp(name: Expression, node: SyntaxNode): number {
    let container: number | undefined;
    let isInFunction = false;
    let receivers: Expression[] | undefined;
    for (let scope: Scope | undefined = scopeAround(node); scope; scope = scope.parent) {
      const locals = scope.locals?.get(name.name);
      const reaching = locals && this.reaching(locals, node.start, isInFunction, scope);
      if (reaching?.length) {
        name.local = locals;
        return this.anyOf(reaching);
      }
      if (container === undefined && this.showsMembers(scope, node.start, isInFunction)) {
        container = scope.symbol;
      }
      if (scope.receiver && container === undefined) {
        receivers = [scope.receiver, ...(receivers ?? [])];
      }
      isInFunction ||= scope.kind === "function";
    }
    const term = this.intern(Op.Name, container ?? TOP_LEVEL, this.nameIndex(name.name));
    return receivers?.reduce((outer, receiver) => this.intern(Op.Within, this.termOf(receiver), outer), term) ?? term;
  }

  /** The values that a local can have at an offset: the latest ones, back to the first that is certain. */
  private reaching(locals: readonly Local[], offset: number, isInClosure: boolean, scope: Scope): Local[] {
    const reaching: Local[] = [];
    for (let index = lastBefore(locals, offset); index >= 0 && reaching.length < MAX_LOCAL_VALUES; index--) {
      const local = locals[index] as Local;
      if (local.at > offset) {
        continue;
      }
      reaching.push(local);
      if (local.block && local.block.start <= offset && offset < local.block.end) {
        return reaching;
      }
    }
    // A function's annotations and defaults do not see the names of its body.
    const isInHead = scope.kind === "function" && offset < scope.bodyStart;
    if (!this.rules.hoistsLocals || (reaching.length > 0 && !isInClosure)) {
      return reaching;
    }
    return locals.slice(0, MAX_LOCAL_VALUES).filter(({ at }) => !isInHead || at <= scope.bodyStart);
  }

  private showsMembers(scope: Scope, offset: number, isInFunction: boolean): boolean {
    const symbol = scope.symbol === undefined ? undefined : this.symbols[scope.symbol];
    if (!symbol) {
      return false;
    }
    if (isCallable(symbol)) {
      return symbol.owner !== undefined && this.rules.hasImplicitReceiver && offset >= scope.nameEnd;
    }
    // An enum's member can have methods of its own.
    if (isType(symbol) || symbol.type === "impl" || symbol.type === "enum-member") {
      return (
        offset >= scope.bodyStart && (this.rules.hasImplicitReceiver || (!isInFunction && symbol.type === "class"))
      );
    }
    return (symbol.type === "namespace" || symbol.type === "module") && offset >= scope.bodyStart;
  }

  /** The symbol that decides what the receiver is, so that all methods of a type share one term. */
  private receiverHolder(from: number): number {
    let holder = from;
    for (
      let symbol = this.symbols[holder];
      symbol && isCallable(symbol) && !symbol.owner;
      symbol = this.symbols[holder]
    ) {
      if (symbol.parent === TOP_LEVEL) {
        break;
      }
      holder = symbol.parent;
    }
    return holder;
  }

  private nameIndex(name: string): number {
    const { names } = this;
    return names.get(name) ?? names.set(name, names.size).size - 1;
  }

  private intern(op: Op, first: number, second: number): number {
    this.termsByOp[op] ??= new Map();
    // Small operands give a small integer, which is the fastest kind of key.
    const isSmall = first < 2 ** 15 - 2 && second < 2 ** 15 - 2;
    const key = isSmall ? ((first + 2) << 15) | (second + 2) : -((first + 2) * 2 ** 26 + second + 2);
    let term = this.termsByOp[op].get(key);
    if (term === undefined) {
      term = this.terms.length / TERM_WIDTH;
      this.termsByOp[op].set(key, term);
      this.terms.push(op, first, second);
    }
    return term;
  }
}

/** Locals are recorded in nearly source order, so a search finds the neighbourhood in a very long function. */
function lastBefore(locals: readonly Local[], offset: number): number {
  let low = 0;
  let high = locals.length;
  while (high - low > MAX_LOCAL_VALUES) {
    const middle = (low + high) >>> 1;
    if ((locals[middle]?.at ?? 0) <= offset) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return Math.min(locals.length, high + MAX_LOCAL_VALUES) - 1;
}
