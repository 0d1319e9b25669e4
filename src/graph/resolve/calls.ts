/** What a call gives back, and which of several definitions a reference means. */

import { ANY_COUNT, NO_TERM, Op } from "#core/links";
import { isCallable, isType } from "#core/symbols";
import { looksLikeConstruction } from "#languages/resolution";
import { isConstructor } from "../declarations.ts";
import type { Definition, Unit } from "../unit.ts";
import type { CallLookup, Evaluator } from "./evaluator.ts";
import type { Derivation } from "./memo.ts";
import { pathOf } from "./shared-names.ts";
import {
  across,
  definitionIn,
  EXTERNAL,
  FOREIGN_OBJECT,
  functionShape,
  isAlias,
  isField,
  isUncertain,
  NOTHING,
  originOf,
  parametersOf,
  type Referent,
  type Shape,
  type Targets,
  takes,
  UNKNOWN,
  type Value,
} from "./values.ts";

const MAX_BINDING_DEPTH = 12;

export class Calls implements CallLookup {
  private readonly resolver: Evaluator;

  private readonly constructors: Derivation<readonly Definition[]> = {
    resultsIn: (unit) => unit.derived.constructors,
    countIn: (unit) => unit.facts.symbols.length,
    compute: (unit, index) => this.findConstructors(unit.definition(index) as Definition),
    standIn: () => NOTHING,
  };

  constructor(resolver: Evaluator) {
    this.resolver = resolver;
  }

  /** The definitions that a term names, through imports and other plain aliases. */
  named(unit: Unit, term: number, depth = 0): Definition[] {
    if (unit.op(term) === Op.Maybe) {
      return this.named(unit, unit.first(term), depth);
    }
    const definitions: Definition[] = [];
    for (const entry of this.resolver.referents(unit, term)) {
      const definition = definitionIn(entry);
      if (definition) {
        definitions.push(definition);
      } else if (entry.kind === "binding" && depth < MAX_BINDING_DEPTH && isAlias(entry.unit.op(entry.term))) {
        definitions.push(...this.named(entry.unit, entry.term, depth + 1));
      }
    }
    return definitions.length > 1 ? [...new Set(definitions)] : definitions;
  }

  /** A field and a method can share a name. A call means the method, and any other use means the field. */
  fitting(candidates: readonly Definition[], isCall: boolean): readonly Definition[] {
    return preferring(candidates, (candidate) => isField(candidate) !== isCall);
  }

  /** Whether too little is known about a member's receiver to rule out any member of that name. */
  isOpen(unit: Unit, term: number): boolean {
    if (unit.op(term) !== Op.Member) {
      return false;
    }
    const receivers = this.resolver.values(unit, unit.first(term));
    return (
      this.resolver.referents(unit, term).some(({ kind }) => kind === "unknown") ||
      receivers.some(isUncertain) ||
      receivers.every((receiver) => originOf(receiver) === "null")
    );
  }

  /** Narrows namesakes down by arguments, bodies, builds and nearness. */
  choose(candidates: readonly Definition[], from: Unit, argumentCount = ANY_COUNT): Targets {
    if (candidates.length <= 1) {
      return { resolved: candidates, possible: NOTHING };
    }
    let chosen = preferring(candidates, (candidate) => takes(candidate, argumentCount));
    chosen = nearestOverloads(chosen);
    chosen = preferring(chosen, ({ symbol }) => !symbol.isDeclaration);
    if (from.rules.privateMeansFile && chosen.every(({ isMember }) => !isMember)) {
      // Beside a function, a variable of its name is a prototype that was written with a typedef.
      chosen = preferring(chosen, ({ symbol }) => symbol.type !== "variable");
    }
    if (chosen.some(({ symbol }) => isType(symbol) && !symbol.isDeclaration)) {
      chosen = preferring(chosen, ({ symbol }) => symbol.type !== "type");
    }
    const { buildRank, sharedScope } = from.rules;
    let best = chosen;
    if (buildRank) {
      const rankOf = ({ path, links }: Unit): number => buildRank(path, links.buildCondition);
      best = preferring(best, ({ unit }) => rankOf(unit) === rankOf(from));
    }
    if (sharedScope === "global" && best.every((candidate) => pathOf(candidate) === pathOf(best[0] as Definition))) {
      best = preferring(
        preferring(best, ({ unit }) => unit === from),
        ({ unit }) => unit.isTest === from.isTest,
      );
    }
    // Which of the macros that a file includes is defined at a use depends on the build.
    const mayApply = ({ symbol, unit }: Definition): boolean =>
      buildRank !== undefined || (symbol.type === "macro" && this.resolver.program.includes(from, unit));
    return isOneThing(best)
      ? { resolved: best, possible: chosen.filter((other) => !best.includes(other) && mayApply(other)) }
      : { resolved: [], possible: chosen };
  }

  resultOf(unit: Unit, call: number): readonly Value[] {
    const callee = unit.first(call);
    const entries = preferring(this.resolver.referents(unit, callee), (entry) => !isField(entry));
    const callables = preferring(this.resolver.valuesOf(entries), (value) => {
      const definition = definitionIn(value);
      return !definition || takes(definition, unit.second(call));
    });
    return across(callables, (callable) => {
      if (callable.kind !== "external") {
        return this.resolver.underlying(callable, (value) => this.returnedBy(value));
      }
      // Another project's constructor makes its own objects, but its functions may hand ours back.
      const constructs = looksLikeConstruction(unit.nameOf(callee) ?? "", unit.rules);
      return constructs && originOf(callable) === undefined ? FOREIGN_OBJECT : UNKNOWN;
    });
  }

  returnedBy(callable: Value): readonly Value[] {
    if (callable.kind === "builtin-method") {
      return callable.result;
    }
    if (callable.kind === "definition" && !isCallable(callable.symbol)) {
      return [{ kind: "instance", type: callable }];
    }
    if (callable.kind === "bound" && callable.method.symbol.type === "constructor") {
      return [callable.receiver];
    }
    const shape = functionShape(callable);
    if (!shape) {
      return UNKNOWN;
    }
    const result = shape.unit.first(shape.term);
    if (callable.kind === "bound" && isOwnType(shape.unit, result)) {
      return [callable.receiver];
    }
    return this.partOf(callable, shape, result);
  }

  parameterOf(callable: Value, position: number): readonly Value[] {
    return this.resolver.underlying(callable, (value) => {
      if (value.kind === "builtin-method") {
        return value.parameters;
      }
      if (value.kind === "definition" && isType(value.symbol)) {
        const { argumentField } = value.unit.rules;
        const field =
          argumentField !== undefined && position === 0 ? this.resolver.members.ofType(value, argumentField) : NOTHING;
        const passed = (): readonly Value[] =>
          across(this.constructorsOf(value), (found) => this.parameterOf(found, position));
        return field.some(({ kind }) => kind === "binding") ? this.resolver.valuesOf(field) : passed();
      }
      const shape = functionShape(value);
      return shape ? this.partOf(value, shape, parametersOf(shape)[position] ?? NO_TERM) : UNKNOWN;
    });
  }

  /** A keyword names a parameter, which is no definition; or where no constructor has one, a field. */
  keywordOf(callee: Value, name: string): readonly Referent[] {
    const declares = (callable: Value): boolean => {
      const shape = functionShape(callable);
      const isNamed = (term: number): boolean =>
        shape?.unit.op(term) === Op.Argument && shape.unit.nameIn(term) === name;
      return shape !== undefined && parametersOf(shape).some(isNamed);
    };
    if (callee.kind !== "definition" || !isType(callee.symbol)) {
      return declares(callee) ? EXTERNAL : UNKNOWN;
    }
    if (this.constructorsOf(callee).some(declares)) {
      return EXTERNAL;
    }
    const fields = this.resolver.members.ofType(callee, name);
    return fields.length > 0 ? fields : UNKNOWN;
  }

  /** What runs when the type is constructed: its own constructors, or the nearest inherited ones. */
  constructorsOf(type: Definition): readonly Definition[] {
    return this.resolver.memo.get(this.constructors, type.unit, type.index);
  }

  private partOf(callable: Value, shape: Shape, term: number): readonly Value[] {
    const { generics } = this.resolver;
    const values = generics.part(shape, term);
    return callable.kind === "bound" ? generics.seenFrom(callable.receiver, values) : values;
  }

  private findConstructors(type: Definition): Definition[] {
    const { members } = this.resolver;
    for (const ancestor of type.unit.rules.embedsBases ? [] : members.lineageOf(type)) {
      const own = [...members.ownMembers(ancestor).values()].flat().flatMap((member) => definitionIn(member) ?? []);
      const constructors = own.filter(
        ({ symbol, unit }) =>
          isConstructor(symbol, unit.rules) && (!unit.rules.namesConstructors || symbol.name === ancestor.symbol.name),
      );
      if (constructors.length > 0) {
        return constructors;
      }
    }
    return [];
  }
}

/** Whether a result is the receiver, or a new object of the receiver's own type, which may be a subtype. */
function isOwnType(unit: Unit, term: number): boolean {
  const op = unit.op(term);
  if (op === Op.Given) {
    return isOwnType(unit, unit.first(term));
  }
  if (op === Op.Call || op === Op.Instance) {
    const type = unit.first(term);
    return unit.op(type) === Op.Self || (unit.op(type) === Op.TypeOf && isOwnType(unit, unit.first(type)));
  }
  return op === Op.Self;
}

function preferring<Item>(items: readonly Item[], test: (item: Item) => boolean): readonly Item[] {
  const passing = items.length > 1 ? items.filter(test) : items;
  return passing.length > 0 ? passing : items;
}

/** Inherited overloads are listed after the nearer ones that override them. */
function nearestOverloads(candidates: readonly Definition[]): readonly Definition[] {
  const [nearest] = candidates;
  const isMember =
    nearest?.types?.arity !== undefined && nearest.parent !== undefined && holdsOverloads(nearest.parent);
  const isSameType = (other: Definition): boolean =>
    other.parent === nearest?.parent || other.symbol.owner !== undefined;
  return isMember ? candidates.filter(isSameType) : candidates;
}

/** Unlike a namespace, a type or a module is written in one place. */
function holdsOverloads({ symbol }: Definition): boolean {
  return isType(symbol) || symbol.type === "module";
}

/** One definition, the parts of one type, or a name that one scope defines in several branches or as accessors. */
function isOneThing(candidates: readonly Definition[]): boolean {
  const [first] = candidates;
  const isVariant = (other: Definition): boolean => {
    const isSibling = other.unit === first?.unit && other.symbol.parent === first.symbol.parent;
    const isPart =
      other.unit.rules.sharedScope === "global" &&
      (isType(other.symbol) || (other.symbol.isDeclaration === true && !other.types?.arity)) &&
      first !== undefined &&
      pathOf(other) === pathOf(first);
    return (
      isPart ||
      (isSibling &&
        other.symbol.name === first.symbol.name &&
        other.symbol.owner === first.symbol.owner &&
        !other.types?.arity)
    );
  };
  return candidates.length === 1 || candidates.every(isVariant);
}
