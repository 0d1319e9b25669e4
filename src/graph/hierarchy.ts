/** Which types extend or implement which, and which methods override which. */

import { addTo } from "#core/maps";
import { isCallable, isType } from "#core/symbols";
import { definitionIn } from "./resolve/calls.ts";
import type { Resolver } from "./resolve/resolver.ts";
import { isContainer } from "./resolve/values.ts";
import type { Definition, Unit } from "./unit.ts";

export class Hierarchy {
  private readonly resolver: Resolver;
  private readonly units: readonly Unit[];
  private subtypes: Map<Definition, Definition[]> | undefined;
  private methods: Map<string, Definition[]> | undefined;

  constructor(resolver: Resolver, units: readonly Unit[]) {
    this.resolver = resolver;
    this.units = units;
  }

  /** The type that a member belongs to, wherever the member is written. */
  ownerOf(member: Definition): Definition | undefined {
    const holder = member.types?.owner === undefined ? member.parent : member;
    const isHeld = holder && (holder === member || isContainer(holder.symbol) || holder.symbol.type === "impl");
    const self = isHeld ? this.resolver.selfOf(holder)[0] : undefined;
    return self?.kind === "instance" ? self.type : undefined;
  }

  /** All types that inherit from it, however indirectly, or that satisfy it where interfaces are structural. */
  implementersOf(type: Definition): Definition[] {
    this.subtypes ??= this.indexSubtypes();
    const found = new Set(this.satisfiersOf(type));
    const waiting = [type];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const fresh = (this.subtypes.get(next) ?? []).filter((subtype) => subtype !== type && !found.has(subtype));
      for (const subtype of fresh) {
        found.add(subtype);
        waiting.push(subtype);
      }
    }
    return [...found];
  }

  /** The methods that override or implement it. */
  overridesOf(method: Definition): Definition[] {
    const owner = this.ownerOf(method);
    if (!owner || (owner.unit.rules.embedsBases && owner.symbol.type !== "interface")) {
      return [];
    }
    const overrides = this.implementersOf(owner).flatMap((type) => this.counterparts(type, method));
    return [...new Set(overrides)];
  }

  /** The methods whose callers may reach it by dynamic dispatch. */
  overriddenBy(method: Definition): Definition[] {
    const owner = isCallable(method.symbol) && method.symbol.type !== "constructor" ? this.ownerOf(method) : undefined;
    const { constructorNames, embedsBases, methodShape } = method.unit.rules;
    if (!owner || constructorNames?.includes(method.symbol.name)) {
      return [];
    }
    const inherited = embedsBases
      ? []
      : this.resolver.members
          .lineageOf(owner)
          .slice(1)
          .flatMap((base) => this.counterparts(base, method));
    const required = (methodShape ? this.methodsNamed(method.symbol.name) : []).filter(
      (other) =>
        other.parent?.symbol.type === "interface" && other.parent !== owner && this.satisfies(owner, other.parent),
    );
    return [...inherited, ...required];
  }

  /**
   * Tells whether a call on a value of a type from elsewhere may reach the method, where any can.
   * Nothing is known of such a type but its name. `AbstractList` is taken to be a `List` too.
   */
  foreignTypesReaching(method: Definition): ((typeName: string) => boolean) | undefined {
    const owner = isCallable(method.symbol) && method.symbol.type !== "constructor" ? this.ownerOf(method) : undefined;
    if (owner && method.unit.rules.methodShape) {
      return () => true;
    }
    const { members } = this.resolver;
    const bases = owner ? members.lineageOf(owner).flatMap((type) => members.foreignBasesOf(type)) : [];
    return bases.length > 0 ? (typeName) => bases.some((base) => base.endsWith(typeName)) : undefined;
  }

  methodsNamed(name: string): readonly Definition[] {
    this.methods ??= Map.groupBy(
      this.units.flatMap((unit) => unit.allDefinitions().filter(({ symbol }) => symbol.type === "method")),
      ({ symbol }) => symbol.name,
    );
    return this.methods.get(name) ?? [];
  }

  private counterparts(type: Definition, method: Definition): Definition[] {
    const own = this.resolver.members.ownMembers(type).get(method.symbol.name) ?? [];
    const hasSameArity = (other: Definition): boolean => other.types?.arity?.[1] === method.types?.arity?.[1];
    return own.flatMap((entry) => definitionIn(entry) ?? []).filter((other) => other !== method && hasSameArity(other));
  }

  private indexSubtypes(): Map<Definition, Definition[]> {
    const subtypes = new Map<Definition, Definition[]>();
    const extending = this.units.flatMap((unit) =>
      unit.links.types.flatMap(({ symbol, bases }) => (bases?.length ? (unit.definition(symbol) ?? []) : [])),
    );
    for (const holder of extending) {
      const self = holder.symbol.type === "impl" ? this.resolver.selfOf(holder)[0] : undefined;
      // An `impl` for a type from elsewhere stands for that type.
      const type = self?.kind === "instance" ? self.type : holder;
      for (const base of this.resolver.members.basesOf(type)) {
        addTo(subtypes, base, type);
      }
    }
    return subtypes;
  }

  private requirementsOf(type: Definition): Definition[] {
    const { members } = this.resolver;
    const entries = members.lineageOf(type).flatMap((ancestor) => [...members.ownMembers(ancestor).values()].flat());
    return entries.flatMap((entry) => definitionIn(entry) ?? []).filter(({ symbol }) => isCallable(symbol));
  }

  private satisfiersOf(type: Definition): Definition[] {
    const [required] = type.unit.rules.methodShape && type.symbol.type === "interface" ? this.requirementsOf(type) : [];
    const owners = (required ? this.methodsNamed(required.symbol.name) : []).flatMap(
      (method) => this.ownerOf(method) ?? [],
    );
    const embedders = owners.flatMap((owner) => this.subtypes?.get(owner) ?? []);
    return [...new Set([...owners, ...embedders])].filter(
      (other) => isType(other.symbol) && other.symbol.type !== "interface" && this.satisfies(other, type),
    );
  }

  private satisfies(type: Definition, contract: Definition): boolean {
    const shapeOf = ({ symbol }: Definition): string | undefined =>
      contract.unit.rules.methodShape?.(symbol.signature ?? "");
    const isMet = (required: Definition): boolean =>
      this.resolver.members
        .ofType(type, required.symbol.name)
        .some((entry) => entry.kind === "definition" && shapeOf(entry) === shapeOf(required));
    return type.unit.rules.family === contract.unit.rules.family && this.requirementsOf(contract).every(isMet);
  }
}
