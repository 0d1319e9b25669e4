/** Finds the members of values and types, through inheritance and out-of-line additions. */

import { NO_TERM, Op } from "#core/links";
import { isCallable } from "#core/symbols";
import type { Definition } from "../unit.ts";
import type { Evaluator, MemberLookup } from "./evaluator.ts";
import type { Derivation } from "./memo.ts";
import { pathOf } from "./shared-names.ts";
import {
  declaredIn,
  EXTERNAL,
  gather,
  HELD,
  isContainer,
  isField,
  isNamespace,
  NOTHING,
  type Referent,
  type Shape,
  UNFOLLOWED,
  UNKNOWN,
  type Value,
} from "./values.ts";

const MAX_LINEAGE = 100;
/** How many members are taken from a parameter before its argument is known. */
const MAX_MEMBER_PATH = 3;

export class Members implements MemberLookup {
  private readonly resolver: Evaluator;

  private readonly lineages: Derivation<readonly Definition[]> = {
    resultsIn: (unit) => unit.derived.lineages,
    countIn: (unit) => unit.facts.symbols.length,
    compute: (unit, index) => this.linearize(unit.definition(index) as Definition),
    standIn: (unit, index) => [unit.definition(index) as Definition],
  };

  private readonly members: Derivation<ReadonlyMap<string, readonly Referent[]>> = {
    resultsIn: (unit) => unit.derived.members,
    countIn: (unit) => unit.facts.symbols.length,
    compute: (unit, index) => this.collect(unit.definition(index) as Definition, true),
    standIn: (unit, index) => this.collect(unit.definition(index) as Definition, false),
  };

  constructor(resolver: Evaluator) {
    this.resolver = resolver;
  }

  /** Nothing, when the value is known and has no such member. */
  of(value: Value, name: string): readonly Referent[] {
    switch (value.kind) {
      case "unknown": {
        const { standsFor } = value;
        const isFollowed = standsFor && standsFor.path.length < MAX_MEMBER_PATH;
        return isFollowed
          ? [{ kind: "unknown", standsFor: { ...standsFor, path: [...standsFor.path, name] } }]
          : UNKNOWN;
      }
      case "module":
        return this.resolver.names.inModule(value, name);
      case "namespace": {
        const found = this.resolver.names.inNamespace(value.from, value.path, name);
        return found.length > 0 ? found : this.addedTo(value, name);
      }
      case "definition":
        return this.ofDefinition(value, name);
      case "instance":
        return this.ofInstance(value, value.type, name);
      case "super":
        return bind(
          this.ofLineage(this.lineageOf(value.type).slice(1), name),
          { kind: "instance", type: value.type },
          EXTERNAL,
        );
      case "shape":
        return this.ofShape(value, name);
      // Some languages give a collection's values or its first element without a call.
      case "builtin-method":
        return gather(value.result, (result) => (result.kind === "unknown" ? EXTERNAL : this.of(result, name)));
      case "external":
        if (value.origin === "unfollowed") {
          return UNFOLLOWED;
        }
        return value.origin === "object" || value.origin === "held" ? HELD : EXTERNAL;
      default:
        return EXTERNAL;
    }
  }

  ofType(type: Definition, name: string): readonly Referent[] {
    const found = this.ofLineage(this.lineageOf(type), name);
    const isShared = found.length === 0 && type.unit.rules.sharedScope === "global";
    return isShared ? this.resolver.names.inNamespace(type.unit, pathOf(type), name) : found;
  }

  /** The type, and then its bases in the order in which members are sought. */
  lineageOf(type: Definition): readonly Definition[] {
    return this.resolver.memo.get(this.lineages, type.unit, type.index);
  }

  baseValuesOf(type: Definition): Value[] {
    const holders = [...this.partsOf(type), ...this.additionsTo(type)];
    return holders.flatMap(({ unit, types }) =>
      (types?.bases ?? []).flatMap((base) => this.resolver.values(unit, base)),
    );
  }

  basesOf(type: Definition): Definition[] {
    const values = this.baseValuesOf(type);
    const bases = values.flatMap((value) =>
      value.kind === "instance" ? value.type : value.kind === "definition" ? value : [],
    );
    return bases.flatMap((base) => this.throughAlias(base)).filter((base) => base !== type);
  }

  /** The names of those of a type's own bases that the project does not hold. */
  foreignBasesOf(type: Definition): string[] {
    return [...this.partsOf(type), ...this.additionsTo(type)].flatMap(({ unit, types }) =>
      (types?.bases ?? []).flatMap((base) => {
        const isForeign = this.resolver.values(unit, base).every(({ kind }) => kind === "external");
        return (isForeign && unit.nameOf(base)) || [];
      }),
    );
  }

  /** What a type declares itself, wherever that is written. */
  ownMembers(type: Definition): ReadonlyMap<string, readonly Referent[]> {
    return this.resolver.memo.get(this.members, type.unit, type.index);
  }

  private collect(type: Definition, withAdditions: boolean): Map<string, readonly Referent[]> {
    const members = new Map<string, readonly Referent[]>();
    const add = (name: string, entries: readonly Referent[]): void => {
      members.set(name, members.get(name)?.concat(entries) ?? entries);
    };
    const addDeclared = ({ unit, index }: Definition): void => {
      for (const name of this.resolver.program.use(unit).declaredIn(index)?.keys() ?? []) {
        add(name, declaredIn(unit, index, name));
      }
    };
    this.partsOf(type).forEach(addDeclared);
    for (const addition of withAdditions ? this.additionsTo(type) : NOTHING) {
      if (addition.symbol.type !== "impl") {
        add(addition.symbol.name, [addition]);
      }
      if (!isContainer(addition.symbol)) {
        addDeclared(addition);
      }
    }
    return members;
  }

  /** A partial or reopened type is written in several places. A shared namespace is read through its path instead. */
  private partsOf(type: Definition): readonly Definition[] {
    const { unit, symbol } = type;
    if (unit.rules.sharedScope !== "global" || symbol.type === "namespace" || symbol.isLocal) {
      return [type];
    }
    const namesakes = this.resolver.program.definitionsAt(unit, pathOf(type));
    return [
      type,
      ...namesakes.filter(
        (other) =>
          other !== type && other.symbol.type === symbol.type && other.types?.typeArity === type.types?.typeArity,
      ),
    ];
  }

  private additionsTo(type: Definition): Definition[] {
    const candidates = this.resolver.program.additionsTo(type.unit, type.symbol.name);
    const parts: readonly Definition[] = candidates.length > 0 ? this.partsOf(type) : NOTHING;
    const isOwner = (value: Value): boolean =>
      parts.includes(value.kind === "instance" ? value.type : (value as Definition));
    return candidates.filter(({ unit, types }) => this.resolver.values(unit, types?.owner ?? 0).some(isOwner));
  }

  /** Functions that are defined outside their namespace, as `void kit::spin() {}` is. */
  private addedTo({ from, path }: Value & { kind: "namespace" }, name: string): readonly Referent[] {
    const candidates = this.resolver.program.additionsTo(from, path.slice(path.lastIndexOf(".") + 1));
    const found = candidates.filter((addition) => pathOf(addition) === `${path}.${name}`);
    return found.length > 0 ? found : EXTERNAL;
  }

  private throughAlias(type: Definition): Definition[] {
    const aliased = type.symbol.type === "type" && !type.unit.rules.embedsBases ? this.resolver.aliased(type) : NOTHING;
    const targets = aliased.flatMap((value) => (value.kind === "instance" ? value.type : []));
    return targets.length > 0 ? targets : [type];
  }

  private linearize(type: Definition): Definition[] {
    const inherited = this.basesOf(type).map((base) => this.lineageOf(base));
    if (inherited.length <= 1) {
      return [type, ...(inherited[0] ?? []).filter((base) => base !== type)].slice(0, MAX_LINEAGE);
    }
    if (type.unit.rules.embedsBases) {
      // The shallowest embedded member wins.
      const byDepth = inherited
        .flatMap((lineage) => [...lineage.entries()])
        .sort(([left], [right]) => Math.min(left, 2) - Math.min(right, 2));
      return [...new Set([type, ...byDepth.map(([, base]) => base)])].slice(0, MAX_LINEAGE);
    }
    // A shared ancestor comes after everything that inherits from it.
    const ancestors = [...new Set(inherited.flat().reverse())].reverse().filter((base) => base !== type);
    return [type, ...ancestors].slice(0, MAX_LINEAGE);
  }

  /** The nearest definition wins. Assignments and overloads only add to what the bases have. */
  private ofLineage(lineage: readonly Definition[], name: string): readonly Referent[] {
    let found: readonly Referent[] = NOTHING;
    for (const type of lineage) {
      const declared = this.ownMembers(type).get(name);
      if (declared) {
        const own = found.some(isField) ? declared.filter((entry) => !isField(entry)) : declared;
        found = found.length === 0 ? own : [...found, ...own];
        if (own.some((entry) => entry.kind === "definition" && !entry.types?.arity && !isField(entry))) {
          break;
        }
      }
    }
    return found;
  }

  private ofDefinition(definition: Definition, name: string): readonly Referent[] {
    const { unit, symbol } = definition;
    if (name === unit.rules.constructingMember) {
      return [definition];
    }
    const found = this.ofType(definition, name);
    if (found.length > 0) {
      return bind(onSide(found, true), { kind: "instance", type: definition }, NOTHING);
    }
    if (isNamespace(symbol)) {
      return this.resolver.names.inWildcards(unit, definition.index, name);
    }
    const aliased = this.resolver.aliased(definition);
    return isCallable(symbol) ? EXTERNAL : gather(aliased, (value) => this.of(value, name));
  }

  private ofInstance(value: Value, type: Definition, name: string): readonly Referent[] {
    const found = this.ofType(type, name);
    if (found.length > 0) {
      return bind(onSide(found, false), value, NOTHING);
    }
    if (type.unit.rules.topLevelFunctionsAreMethods) {
      const outer = this.resolver.names.inNamespace(type.unit, "", name);
      return outer.filter((entry) => entry.kind === "definition" && isCallable(entry.symbol));
    }
    const { dereferencingMember } = type.unit.rules;
    const pointers =
      dereferencingMember === undefined ? NOTHING : bind(this.ofType(type, dereferencingMember), value, NOTHING);
    const underlying = [
      ...gather(this.lineageOf(type), (ancestor) =>
        this.resolver.generics.seenFrom(value, this.resolver.aliased(ancestor)),
      ),
      ...pointers.flatMap((pointer) => (pointer.kind === "bound" ? this.resolver.calls.returnedBy(pointer) : [])),
    ];
    if (underlying.length === 0) {
      return NOTHING;
    }
    return this.resolver.guarded<readonly Referent[]>(NOTHING, () =>
      underlying.flatMap((aliased) => this.of(aliased, name)),
    );
  }

  private ofShape(shape: Shape, name: string): readonly Referent[] {
    const { unit, term } = shape;
    if (unit.op(term) !== Op.Record) {
      return unit.op(term) === Op.Collection ? this.ofCollection(shape, name) : EXTERNAL;
    }
    const field = unit.items(unit.first(term)).findLast((item) => unit.nameIn(item) === name);
    if (field !== undefined) {
      return shape.substitution
        ? this.resolver.generics.part(shape, unit.first(field))
        : [{ kind: "binding", unit, term: unit.first(field) }];
    }
    const rest = unit.second(term) === NO_TERM ? NOTHING : this.resolver.generics.part(shape, unit.second(term));
    return this.resolver.guarded<readonly Referent[]>(NOTHING, () => rest.flatMap((other) => this.of(other, name)));
  }

  private ofCollection(collection: Shape, name: string): readonly Referent[] {
    const { elementMethods, collectionMethods, visitingMethods, containersDereference } = collection.unit.rules;
    const elementsOf = (): readonly Value[] =>
      this.resolver.generics.part(collection, collection.unit.first(collection.term));
    const givesElement = elementMethods?.includes(name);
    const givesCollection = collectionMethods?.includes(name);
    if (!givesElement && !givesCollection && !visitingMethods?.includes(name)) {
      const held = containersDereference ? elementsOf() : NOTHING;
      // What a container has itself comes first, and its members are not known, so only a field is certain.
      const fields = held
        .flatMap((element) => (element.kind === "instance" ? this.of(element, name) : []))
        .filter(isField);
      return fields.length > 0 ? fields : EXTERNAL;
    }
    const elements = elementsOf();
    const visitor: Value = { kind: "builtin-method", result: UNKNOWN, parameters: elements };
    const other = givesCollection ? [collection] : UNKNOWN;
    return [{ kind: "builtin-method", result: givesElement ? elements : other, parameters: [visitor] }];
  }
}

/** In Ruby, a class and its instances can each have a method of one name. */
function onSide(entries: readonly Referent[], isStatic: boolean): readonly Referent[] {
  const fits = (entry: Referent): boolean =>
    entry.kind !== "definition" ||
    !entry.unit.rules.separatesStaticNames ||
    (entry.symbol.modifiers?.includes("static") === true) === isStatic;
  return entries.length > 1 && entries.some(fits) ? entries.filter(fits) : entries;
}

function bind(entries: readonly Referent[], receiver: Value, fallback: readonly Referent[]): readonly Referent[] {
  if (entries.length === 0) {
    return fallback;
  }
  return entries.map((entry) =>
    entry.kind === "definition" && isCallable(entry.symbol) ? { kind: "bound", method: entry, receiver } : entry,
  );
}
