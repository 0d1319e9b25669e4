/** Evaluates terms. It is written once for all languages, which differ only in their `Resolution`. */

import { NO_TERM, Op } from "#core/links";
import { valueAt } from "#core/maps";
import { isCallable, isType } from "#core/symbols";
import type { Definition, Unit } from "../unit.ts";
import { Calls } from "./calls.ts";
import type { Evaluator } from "./evaluator.ts";
import { Generics } from "./generics.ts";
import { hostsOf } from "./hosts.ts";
import { Members } from "./members.ts";
import { type Derivation, Memo } from "./memo.ts";
import { Names } from "./names.ts";
import type { Program } from "./program.ts";
import { declaredSpelling } from "./spellings.ts";
import {
  across,
  definitionIn,
  EXTERNAL,
  gather,
  isContainer,
  isField,
  isOwn,
  NOTHING,
  NULL,
  type Origin,
  originOf,
  type Referent,
  type Shape,
  UNKNOWN,
  type Value,
} from "./values.ts";

const MAX_ALIAS_DEPTH = 6;

export class Resolver implements Evaluator {
  readonly program: Program;
  readonly memo: Memo;
  readonly names = new Names(this);
  readonly members = new Members(this);
  readonly calls = new Calls(this);
  readonly generics = new Generics(this);
  /** One value for each name, so that alternatives of one type count as one. */
  private readonly foreignTypes = new Map<string, readonly Value[]>();
  /** The aliases that are being followed, each as the memo's depth at the time. */
  private readonly aliasSteps: number[] = [];

  private readonly referentsOfTerm: Derivation<readonly Referent[]> = {
    resultsIn: (unit) => unit.derived.referents,
    countIn: (unit) => unit.termCount,
    compute: (unit, term) => this.lookUp(unit, term),
    standIn: () => UNKNOWN,
  };

  private readonly valuesOfTerm: Derivation<readonly Value[]> = {
    resultsIn: (unit) => unit.derived.values,
    countIn: (unit) => unit.termCount,
    compute: (unit, term) => this.evaluate(unit, term),
    standIn: () => UNKNOWN,
  };

  constructor(program: Program) {
    this.program = program;
    this.memo = new Memo(program);
  }

  /** What a name, a member or an import was found to be, before bindings are followed. */
  referents(unit: Unit, term: number): readonly Referent[] {
    return this.memo.get(this.referentsOfTerm, unit, term);
  }

  values(unit: Unit, term: number): readonly Value[] {
    return term === NO_TERM ? UNKNOWN : this.memo.get(this.valuesOfTerm, unit, term);
  }

  valuesOf(entries: readonly Referent[]): readonly Value[] {
    return entries.length === 0 ? UNKNOWN : across(entries, (entry) => this.valuesOfReferent(entry));
  }

  /** The receiver inside a symbol. */
  selfOf(start: Definition | undefined): readonly Value[] {
    for (let holder = start; holder; holder = holder.parent) {
      const owner = holder.types?.owner;
      if (owner !== undefined && !isType(holder.symbol)) {
        return this.instancesOf(this.values(holder.unit, owner));
      }
      // Outside any type, a function that has a receiver is a constructor, and a variable is its own object.
      if (isContainer(holder.symbol) || holder.symbol.type === "impl" || !holder.parent) {
        return [{ kind: "instance", type: holder }];
      }
    }
    return UNKNOWN;
  }

  /** Values of the type that an alias or a derived type stands for. */
  aliased({ symbol, unit, types }: Definition): readonly Value[] {
    return isType(symbol) && types?.value !== undefined ? this.instancesOf(this.values(unit, types.value)) : NOTHING;
  }

  /** Bounds a walk through aliases, which may refer to each other. The steps of outer results do not count. */
  guarded<Result>(fallback: Result, step: () => Result): Result {
    if (this.aliasSteps.at(-MAX_ALIAS_DEPTH) === this.memo.depth) {
      return fallback;
    }
    this.aliasSteps.push(this.memo.depth);
    const result = step();
    this.aliasSteps.pop();
    return result;
  }

  /** Applies `step` to a value, or to what it is built on where it is of an alias type. */
  underlying(value: Value, step: (value: Value) => readonly Value[]): readonly Value[] {
    const aliased = value.kind === "instance" ? this.generics.seenFrom(value, this.aliased(value.type)) : NOTHING;
    return aliased.length === 0
      ? step(value)
      : this.guarded(UNKNOWN, () => across(aliased, (inner) => this.underlying(inner, step)));
  }

  private lookUp(unit: Unit, term: number): readonly Referent[] {
    const first = unit.first(term);
    switch (unit.op(term)) {
      case Op.Name:
      case Op.Member:
        return withTypeArity(ofKind(this.named(unit, term), unit, false), 0);
      case Op.AsType:
        return withTypeArity(ofKind(this.types(unit, first), unit, true), unit.second(term));
      case Op.Within: {
        const name = unit.nameOf(term) ?? "";
        const own = gather(this.values(unit, first), (receiver) => this.members.of(receiver, name)).filter(isOwn);
        return own.length > 0 ? own : this.referents(unit, unit.second(term));
      }
      case Op.Keyword:
        return gather(this.values(unit, first), (callee) => this.calls.keywordOf(callee, unit.nameIn(term)));
      case Op.Symbol:
        return [unit.definition(first) as Definition];
      case Op.Import:
        return this.names.ofImport(unit, first);
      case Op.Either:
        return [...new Set([...this.referents(unit, first), ...this.referents(unit, unit.second(term))])];
      default:
        return this.values(unit, term);
    }
  }

  private named(unit: Unit, term: number): readonly Referent[] {
    if (unit.op(term) === Op.Name) {
      return this.names.inScope(unit, unit.first(term), unit.nameIn(term));
    }
    const name = declaredSpelling(this, unit, term);
    const receivers = this.values(unit, unit.first(term));
    const found = gather(receivers, (value) => this.members.of(value, name));
    // A known type may still get the member from a subtype, or from a base that the project does not hold.
    // That is so too where the receiver's other alternatives are the language's own, such as a null.
    const lacksIt = found.length < receivers.length && found.every(({ kind }) => kind === "external");
    return found.length === 0 || lacksIt ? UNKNOWN : found;
  }

  /** Where only a type can stand, a member of the same name hides nothing. */
  private types(unit: Unit, term: number): readonly Referent[] {
    const isMember = (found: Referent): boolean => {
      const definition = definitionIn(found);
      return definition !== undefined && !isContainer(definition.symbol);
    };
    let found = unit.isNamed(term) ? this.named(unit, term) : this.referents(unit, term);
    let scope = unit.op(term) === Op.Name ? unit.definition(unit.first(term)) : undefined;
    for (; scope && found.every(isMember); scope = scope.parent) {
      found = this.names.inScope(unit, scope.symbol.parent, unit.nameIn(term));
    }
    return found;
  }

  private evaluate(unit: Unit, term: number): readonly Value[] {
    const first = unit.first(term);
    const second = unit.second(term);
    switch (unit.op(term)) {
      case Op.Unknown:
        return UNKNOWN;
      case Op.Builtin:
        return EXTERNAL;
      case Op.Null:
        return NULL;
      case Op.Root:
        return [{ kind: "namespace", path: "", from: unit }];
      case Op.Name:
      case Op.AsType:
      case Op.Within:
      case Op.Keyword:
      case Op.Symbol:
      case Op.Import:
        return this.valuesOf(this.referents(unit, term));
      case Op.Member: {
        const receiver = this.values(unit, first).find(({ kind }) => kind === "instance");
        const values = this.valuesOf(this.referents(unit, term));
        return receiver ? this.generics.seenFrom(receiver, values) : values;
      }
      case Op.Either:
        return this.either(unit, first, second);
      case Op.Call:
        return this.calls.resultOf(unit, term);
      case Op.Parameter:
        return across(this.values(unit, first), (callable) => this.calls.parameterOf(callable, second));
      case Op.Instance:
        return this.declaredAs(unit, first);
      case Op.TypeOf:
        return across(this.values(unit, first), (value) => (value.kind === "instance" ? [value.type] : [value]));
      case Op.Self:
        return this.selfOf(unit.definition(first));
      case Op.Super:
        return across(this.selfOf(unit.definition(first)), (self) =>
          self.kind === "instance" ? [{ kind: "super", type: self.type }] : UNKNOWN,
        );
      case Op.Element:
      case Op.Key:
      case Op.Item:
        return across(this.values(unit, first), (value) =>
          this.underlying(value, (whole) => this.partOf(whole, unit.op(term), second)),
        );
      default:
        return this.evaluateGeneric(unit, term);
    }
  }

  private either(unit: Unit, first: number, second: number): readonly Value[] {
    // `List<Item>` from elsewhere is fully described by its shape.
    const isShaped = unit.op(second) === Op.Collection || unit.op(second) === Op.Function;
    const isForeign = isShaped && this.values(unit, first).every(({ kind }) => kind === "external");
    if (!isForeign) {
      return across([first, second], (side) => this.values(unit, side));
    }
    const typeName = unit.op(first) === Op.Primitive ? unit.nameIn(first) : unit.nameOf(first);
    return [{ kind: "shape", unit, term: second, typeName }];
  }

  private evaluateGeneric(unit: Unit, term: number): readonly Value[] {
    const first = unit.first(term);
    const standingForIt = (value: Value): Value =>
      value.kind === "definition" ? value : { ...value, standsFor: { unit, term, path: [] } };
    switch (unit.op(term)) {
      case Op.Host:
        return hostsOf(this.program, unit);
      case Op.Primitive:
        return this.foreignType(undefined, unit.nameIn(term));
      case Op.Maybe:
        return [...this.values(unit, first).filter(({ kind }) => kind === "instance"), ...UNKNOWN];
      case Op.Stored:
        return NOTHING;
      case Op.Argument: {
        const declared = this.values(unit, first);
        return declared.length === 1 && declared[0] === UNKNOWN[0] ? declared.map(standingForIt) : declared;
      }
      case Op.TypeParameter:
        return this.instancesOf(this.values(unit, first)).map(standingForIt);
      case Op.Applied: {
        const typeArguments: Shape = { kind: "shape", unit, term: unit.second(term) };
        return this.values(unit, first).map((type) =>
          type.kind === "definition" ? { kind: "instance", type, typeArguments } : type,
        );
      }
      case Op.Given:
        return this.generics.given(unit, term);
      default:
        return [{ kind: "shape", unit, term }];
    }
  }

  private partOf(whole: Value, op: Op, position: number): readonly Value[] {
    if (whole.kind === "builtin-method") {
      return across(whole.result, (result) => this.partOf(result, op, position));
    }
    if (whole.kind !== "shape") {
      return whole.kind === "instance" && op === Op.Element ? this.elementOfObject(whole) : UNKNOWN;
    }
    const { unit, term } = whole;
    if (unit.op(term) === Op.List) {
      return op === Op.Key
        ? EXTERNAL
        : this.generics.part(whole, unit.items(term)[op === Op.Item ? position : 0] ?? NO_TERM);
    }
    if (unit.op(term) !== Op.Collection) {
      return UNKNOWN;
    }
    if (op === Op.Key) {
      return unit.second(term) === NO_TERM ? EXTERNAL : this.generics.part(whole, unit.second(term));
    }
    return this.generics.part(whole, unit.first(term));
  }

  /** With several such members, a loop and an index may give different things. */
  private elementOfObject(object: Value & { type: Definition }): readonly Value[] {
    const members = (object.type.unit.rules.elementMembers ?? []).map((name) => this.members.of(object, name));
    const [only, another] = members.filter((found) => found.some(isOwn));
    const results = (member: Referent): readonly Value[] => {
      if (member.kind === "bound") {
        return this.calls.returnedBy(member);
      }
      const isAssociatedType = member.kind === "definition" && isType(member.symbol);
      return this.generics.seenFrom(object, isAssociatedType ? this.aliased(member) : this.valuesOf([member]));
    };
    return only && !another ? across(only, results) : UNKNOWN;
  }

  private declaredAs(unit: Unit, type: number): readonly Value[] {
    const instances = this.instancesOf(this.values(unit, type));
    const [only] = instances;
    const typeName =
      instances.length === 1 && only?.kind === "external" && !only.typeName && !only.standsFor && unit.nameOf(type);
    if (!only || !typeName) {
      return instances;
    }
    return this.foreignType(originOf(only) === "unfollowed" ? "unfollowed" : "object", typeName);
  }

  private foreignType(origin: Origin | undefined, typeName: string): readonly Value[] {
    return valueAt(this.foreignTypes, `${origin} ${typeName}`, () => [{ kind: "external", origin, typeName }]);
  }

  private instancesOf(types: readonly Value[]): readonly Value[] {
    return across(types, (type) => (type.kind === "definition" ? [{ kind: "instance", type }] : [type]));
  }

  private valuesOfReferent(entry: Referent): readonly Value[] {
    if (entry.kind === "binding") {
      return this.values(entry.unit, entry.term);
    }
    if (entry.kind === "bound" && isGetter(entry.method)) {
      return this.calls.returnedBy(entry);
    }
    if (entry.kind !== "definition" || isCallable(entry.symbol) || isContainer(entry.symbol)) {
      return [entry];
    }
    const { unit, symbol, index, parent } = entry;
    if (symbol.type === "enum-member" && parent) {
      // A variant may have fields of its own. Methods of its own only override the type's.
      const members = [...(unit.declaredIn(index)?.values() ?? [])];
      const hasFields = members.length > 0 && members.every(({ definitions }) => definitions.every(isField));
      return [parent, ...(hasFields ? [entry] : [])].map((type) => ({ kind: "instance", type }));
    }
    const terms = this.program.use(unit).declaredIn(symbol.parent)?.get(symbol.name)?.terms ?? NOTHING;
    const values = across([entry.types?.value ?? [], terms].flat(), (term) => this.values(unit, term));
    // A variable that holds definitions of its own is an object with those members, unless it declares a type.
    const isTyped = values.some((value) => value.kind === "instance" && isType(value.type.symbol));
    const own: readonly Value[] = unit.declaredIn(index) && !isTyped ? [{ kind: "instance", type: entry }] : NOTHING;
    return own.length + values.length === 0 ? UNKNOWN : [...own, ...values];
  }
}

function isGetter({ symbol, unit }: Definition): boolean {
  const marks = unit.rules.getterMarks;
  const isMarked = (mark: string): boolean =>
    symbol.modifiers?.includes(mark) || symbol.decorators?.some((text) => text.endsWith(mark)) === true;
  return marks !== undefined && (symbol.modifiers ?? symbol.decorators) !== undefined && marks.some(isMarked);
}

function ofKind(found: readonly Referent[], { rules }: Unit, wantsType: boolean): readonly Referent[] {
  if (!rules.separatesTypeNames) {
    return found;
  }
  const fitting = found.filter((one) => {
    const symbol = definitionIn(one)?.symbol;
    return !symbol || isType(symbol) === wantsType;
  });
  return fitting.length === found.length ? found : fitting.length > 0 ? fitting : UNKNOWN;
}

/** In C#, `Codec` and `Codec<T>` are two types. */
function withTypeArity(found: readonly Referent[], count: number): readonly Referent[] {
  const arityOf = (referent: Referent): number | undefined =>
    referent.kind === "definition" && isType(referent.symbol) ? (referent.types?.typeArity ?? 0) : undefined;
  const isOverloaded = found.length > 1 && found.some((referent) => arityOf(referent) === count);
  return isOverloaded ? found.filter((referent) => (arityOf(referent) ?? count) === count) : found;
}
