/** Which types extend or implement which, and which methods override which. */

import { Op, ReferenceKind } from "#core/links";
import { isCallable, isType } from "#core/symbols";
import { isConstructor } from "../declarations.ts";
import type { Definition, Reference } from "../unit.ts";
import { Aliases } from "./aliases.ts";
import { mayOverride } from "./overloads.ts";
import { wordOf } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { definitionIn, isContainer } from "./values.ts";

export class Hierarchy {
  private readonly resolver: Resolver;

  constructor(resolver: Resolver) {
    this.resolver = resolver;
  }

  /** The type that a member belongs to, wherever the member is written. */
  ownerOf(member: Definition): Definition | undefined {
    const holder = member.types?.owner === undefined ? member.parent : member;
    const isHeld = holder && (holder === member || isContainer(holder.symbol) || holder.symbol.type === "impl");
    const self = isHeld ? this.resolver.selfOf(holder)[0] : undefined;
    return self?.kind === "instance" ? self.type : undefined;
  }

  /** The types that name one of these as a base. */
  subtypesOf(types: readonly Definition[]): Definition[] {
    const aliases = new Aliases(this.resolver, types, { followsTypeAliases: true });
    const holders = [...aliases.units].flatMap((unit) =>
      unit.links.types.flatMap(({ symbol, bases }) =>
        bases?.some((base) => aliases.mayBeType(unit, base)) ? (unit.definition(symbol) ?? []) : [],
      ),
    );
    const wanted = new Set(types);
    const subtypes = new Set(holders.map((holder) => this.typeOfHolder(holder)));
    return [...subtypes].filter((type) => this.resolver.members.basesOf(type).some((base) => wanted.has(base)));
  }

  /** The subtypes at any remove that pass a test, as do all between them and the type. */
  descendantsOf(type: Definition, passes: (subtype: Definition) => boolean = () => true): Definition[] {
    const found = new Set([type]);
    for (let level = [type]; level.length > 0; ) {
      level = this.subtypesOf(level).filter((subtype) => !found.has(subtype) && passes(subtype) && found.add(subtype));
    }
    return [...found].slice(1);
  }

  /** All types that inherit from it, or that satisfy it where interfaces are structural. */
  implementersOf(type: Definition): Definition[] {
    return [...new Set([...this.satisfiersOf(type), ...this.descendantsOf(type)])];
  }

  /** The members that override or implement it. */
  overridesOf(member: Definition): Definition[] {
    const owner = this.ownerOf(member);
    const { embedsBases, methodShape } = member.unit.rules;
    if (!owner || (embedsBases && owner.symbol.type !== "interface")) {
      return [];
    }
    const isBelow = (other: Definition): boolean => {
      // An `impl` for a type from elsewhere stands for that type.
      const type = this.ownerOf(other) ?? other.parent;
      if (!type || type === owner) {
        return false;
      }
      const satisfies = methodShape && type.symbol.type !== "interface" && this.satisfies(type, owner);
      return satisfies || this.resolver.members.lineageOf(type).includes(owner);
    };
    return this.membersNamed(member).filter((other) => isBelow(other) && mayOverride(this.resolver, other, member));
  }

  /** The methods whose callers may reach it by dynamic dispatch. */
  overriddenBy(method: Definition): Definition[] {
    const { embedsBases, methodShape } = method.unit.rules;
    const owner = this.dispatchingOwnerOf(method);
    if (!owner) {
      return method.symbol.type === "method" ? this.membersImplementedBy(method) : [];
    }
    const bases = embedsBases ? [] : this.resolver.members.lineageOf(owner).slice(1);
    const required = (methodShape ? this.membersNamed(method) : []).filter(
      (other) =>
        other.parent?.symbol.type === "interface" && other.parent !== owner && this.satisfies(owner, other.parent),
    );
    return [...bases.flatMap((base) => this.counterparts(base, method)), ...required];
  }

  /**
   * Tells whether a call on a value of a type from elsewhere may reach the method, where any can.
   * Nothing is known of such a type but its name. `AbstractList` is taken to be a `List` too.
   */
  foreignTypesReaching(method: Definition): ((typeName: string) => boolean) | undefined {
    const owner = this.dispatchingOwnerOf(method);
    if (owner && method.unit.rules.methodShape) {
      return () => true;
    }
    const { members } = this.resolver;
    const bases = owner ? members.lineageOf(owner).flatMap((type) => members.foreignBasesOf(type)) : [];
    return bases.length > 0 ? (typeName) => bases.some((base) => base.endsWith(typeName)) : undefined;
  }

  /** The key of a member in an object literal refers to the member of the type that the object is expected to have. */
  membersImplementedBy({ unit, symbol, parent, isMember }: Definition): Definition[] {
    const isItsKey = ({ line, kind }: Reference): boolean => line === symbol.nameLine && kind === ReferenceKind.Use;
    const isInObject = isMember && symbol.owner === undefined && !(parent && isContainer(parent.symbol));
    const isKeyed = (term: number): boolean => unit.op(term) === Op.Member && unit.nameIn(term) === symbol.name;
    const named = isInObject && parent?.symbol.type !== "impl" ? unit.references((_kind, term) => isKeyed(term)) : [];
    const keys = named.filter(isItsKey).slice(0, 1);
    return keys.flatMap(({ term }) => this.resolver.calls.named(unit, term)).filter((other) => other.symbol !== symbol);
  }

  private dispatchingOwnerOf(method: Definition): Definition | undefined {
    const { symbol, unit } = method;
    return isCallable(symbol) && !isConstructor(symbol, unit.rules) ? this.ownerOf(method) : undefined;
  }

  private typeOfHolder(holder: Definition): Definition {
    const self = holder.symbol.type === "impl" ? this.resolver.selfOf(holder)[0] : undefined;
    return self?.kind === "instance" ? self.type : holder;
  }

  private membersNamed({ symbol: { name }, unit }: Definition): Definition[] {
    const units = this.resolver.program.unitsHolding({ word: wordOf(name), family: unit.rules.family });
    return units.flatMap((other) => other.definitionsNamed(name)).filter(({ isMember }) => isMember);
  }

  private counterparts(type: Definition, method: Definition): Definition[] {
    const own = this.resolver.members.ownMembers(type).get(method.symbol.name) ?? [];
    const definitions = own.flatMap((member) => definitionIn(member) ?? []);
    return definitions.filter((other) => other !== method && mayOverride(this.resolver, other, method));
  }

  private requirementsOf(type: Definition): Definition[] {
    const { members } = this.resolver;
    const all = members.lineageOf(type).flatMap((ancestor) => [...members.ownMembers(ancestor).values()].flat());
    return all.flatMap((member) => definitionIn(member) ?? []).filter(({ symbol }) => isCallable(symbol));
  }

  private satisfiersOf(type: Definition): Definition[] {
    const [required] = type.unit.rules.methodShape && type.symbol.type === "interface" ? this.requirementsOf(type) : [];
    const owners = (required ? this.membersNamed(required) : []).flatMap((method) => this.ownerOf(method) ?? []);
    const embedders = owners.length > 0 ? this.subtypesOf([...new Set(owners)]) : [];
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
        .some((member) => member.kind === "definition" && shapeOf(member) === shapeOf(required));
    return type.unit.rules.family === contract.unit.rules.family && this.requirementsOf(contract).every(isMet);
  }
}
