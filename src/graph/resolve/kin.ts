/** The definitions that must keep one name: the parts of one thing, and members that override each other. */

import { isCallable, isType } from "#core/symbols";
import { languageById } from "#languages/registry";
import type { Definition } from "../unit.ts";
import type { Hierarchy } from "./hierarchy.ts";
import { mayOverride } from "./overloads.ts";
import { wordOf } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { pathOf } from "./shared-names.ts";
import { isRival, type Usages } from "./usages.ts";
import { definitionIn, isContainer, type Referent } from "./values.ts";

export class Kin {
  private readonly resolver: Resolver;
  private readonly hierarchy: Hierarchy;
  private readonly usages: Usages;

  constructor(resolver: Resolver, hierarchy: Hierarchy, usages: Usages) {
    this.resolver = resolver;
    this.hierarchy = hierarchy;
    this.usages = usages;
  }

  /** The subject comes first. */
  of(subject: Definition): Set<Definition> {
    const byWord = new Map<string, Definition[]>();
    const kin = new Set([subject]);
    for (const one of kin) {
      for (const word of [one.symbol.name, ...twinsOf(one)].map(wordOf)) {
        byWord.getOrInsertComputed(word, () => this.definitionsWith(word, subject));
      }
      const others = [...byWord.values()].flat().filter((other) => !kin.has(other));
      for (const other of others.length > 0 ? this.nextOf(one, others) : []) {
        kin.add(other);
      }
    }
    return kin;
  }

  /** What else has a definition's name in the scope that it is declared in. */
  rivalsOf(definition: Definition): Definition[] {
    const { members, program } = this.resolver;
    const { unit, symbol } = definition;
    const owner = definition.isMember ? this.hierarchy.ownerOf(definition) : undefined;
    const sees = (other: Definition): boolean =>
      !unit.rules.privateMeansFile || !(symbol.isPrivate || other.symbol.isPrivate) || other.unit === unit;
    const isShared = unit.rules.sharedScope !== "file" && !definition.isMember && !symbol.isLocal;
    const rivals = [
      ...(symbol.isLocal || symbol.owner ? [] : (unit.declaredIn(symbol.parent)?.get(symbol.name)?.definitions ?? [])),
      ...definitionsIn(owner ? members.ownMembers(owner).get(symbol.name) : []),
      ...(isShared ? program.definitionsAt(unit, pathOf(definition)).filter(sees) : []),
    ];
    return rivals.filter((other) => other !== definition && this.mayClash(other, definition));
  }

  private definitionsWith(word: string, subject: Definition): Definition[] {
    const units = this.resolver.program.unitsHolding({ word, family: subject.unit.rules.family });
    return [...new Set([subject.unit, ...units])].flatMap((unit) => {
      const written = [...unit.facts.symbols, ...unit.links.bindings].map(({ name }) => name);
      const names = new Set(written.filter((name) => name.includes(word) && wordOf(name) === word));
      return [...names].flatMap((name) => [...unit.definitionsNamed(name), ...unit.attributesNamed(name)]);
    });
  }

  private nextOf(one: Definition, others: readonly Definition[]): Definition[] {
    const namesakes = others.filter(({ symbol }) => symbol.name === one.symbol.name);
    const parts = this.usages.partsOf(
      one,
      namesakes.filter(({ isAttribute }) => !isAttribute),
    );
    const members = one.isMember ? namesakes.filter(({ isMember }) => isMember) : [];
    const implemented = members.length > 0 ? this.hierarchy.membersImplementedBy(one) : [];
    return [
      ...parts.filter((other) => other.unit.rules.buildRank || !isRival(other, one)),
      ...others.filter((other) => this.repeats(other, one) || this.repeats(one, other)),
      ...members.filter(
        (other) => implemented.includes(other) || this.hierarchy.membersImplementedBy(other).includes(one),
      ),
      ...(one.unit.rules.methodShape ? this.byShape(one, members) : this.byInheritance(one, members)),
    ];
  }

  /** Whether a definition takes its name from another: a stub, a constructor, an embedded field or an accessor's variable. */
  private repeats(echo: Definition, origin: Definition): boolean {
    const { unit, symbol, parent } = echo;
    const stemOf = ({ unit: { path } }: Definition): string => path.replace(/(?:\.d)?\.\w+$/, "");
    if (unit !== origin.unit && stemOf(echo) === stemOf(origin) && unit.rules.sharedScope === "file") {
      return /\.(?:pyi|d\.[cm]?ts)$/.test(unit.path) && echo.qualifiedName === origin.qualifiedName;
    }
    if (isType(origin.symbol) && echo.isMember && !isType(symbol)) {
      const isEmbedded = unit.rules.embedsBases && parent && symbol.name === origin.symbol.name;
      const isSpecial = symbol.type === "constructor" || symbol.name.startsWith("~");
      return isEmbedded ? this.embeds(parent, origin) : isSpecial && this.hierarchy.ownerOf(echo) === origin;
    }
    return twinsOf(origin).includes(symbol.name) && this.haveOneOwner(echo, origin);
  }

  /** A type may be written in several parts. */
  private haveOneOwner(left: Definition, right: Definition): boolean {
    const [one, other] = [this.ownerOf(left), this.ownerOf(right)];
    return one === other || (!!one && !!other && this.usages.partsOf(one, [other]).length > 0);
  }

  private embeds(holder: Definition, type: Definition): boolean {
    return this.resolver.members
      .baseValuesOf(holder)
      .some((base) => base === type || (base.kind === "instance" && base.type === type));
  }

  private ownerOf(member: Definition): Definition | undefined {
    // An `impl` for a type from elsewhere stands for that type.
    return this.hierarchy.ownerOf(member) ?? member.parent;
  }

  /** Two members are also joined by a type that inherits both, as one from its base and one from an interface. */
  private byInheritance(one: Definition, namesakes: readonly Definition[]): Definition[] {
    const { members } = this.resolver;
    const owner = this.ownerOf(one);
    const alike = namesakes.filter(
      (other) => this.mayClash(other, one) && !this.isHidden(other) && !this.isHidden(one),
    );
    if (!owner || !(isContainer(owner.symbol) || owner.symbol.type === "impl") || alike.length === 0) {
      return [];
    }
    const family = [owner, ...this.hierarchy.descendantsOf(owner)];
    const related = new Set(family.flatMap((type) => members.lineageOf(type)));
    return alike.filter((other) => {
      const otherOwner = this.ownerOf(other);
      const isSameImpl = otherOwner === owner && other.parent?.symbol.type === "impl";
      return otherOwner && !isSameImpl && (related.has(otherOwner) || members.lineageOf(otherOwner).includes(owner));
    });
  }

  /** Where interfaces are structural, a method is bound to each one that it helps a type to satisfy. */
  private byShape(one: Definition, namesakes: readonly Definition[]): Definition[] {
    const isRequirement = ({ parent }: Definition): boolean => parent?.symbol.type === "interface";
    const meeting = (required: Definition): Definition[] =>
      this.hierarchy
        .implementersOf(required.parent as Definition)
        .flatMap((type) => definitionsIn(this.resolver.members.ofType(type, required.symbol.name)));
    const below = isRequirement(one)
      ? [...meeting(one), ...namesakes.filter((other) => this.hierarchy.overriddenBy(other).includes(one))]
      : [];
    const above = namesakes.filter((other) => isRequirement(other) && meeting(other).includes(one));
    return isCallable(one.symbol) ? [...below, ...above, ...this.hierarchy.overriddenBy(one)] : [];
  }

  /** A field that overrides nothing, or an inherent method beside those of traits. */
  private isHidden({ symbol, unit, parent }: Definition): boolean {
    const isInherent =
      parent?.symbol.type === "impl" && !parent.types?.bases?.length && unit.rules.sharedScope === "file";
    return (
      isInherent || (unit.rules.separatesFieldNames === true && parent?.symbol.type === "struct" && !isCallable(symbol))
    );
  }

  /** False for overloads, and for the kinds of member that have names of their own. */
  private mayClash(left: Definition, right: Definition): boolean {
    const { separatesFieldNames, separatesStaticNames, separatesTypeNames } = left.unit.rules;
    if (separatesTypeNames && isType(left.symbol) !== isType(right.symbol)) {
      return false;
    }
    const isStatic = ({ symbol }: Definition): boolean => symbol.modifiers?.includes("static") === true;
    if (separatesStaticNames && isStatic(left) !== isStatic(right)) {
      return false;
    }
    if (isCallable(left.symbol) && isCallable(right.symbol)) {
      return mayOverride(this.resolver, left, right);
    }
    return !(separatesFieldNames && left.isMember && isCallable(left.symbol) !== isCallable(right.symbol));
  }
}

function twinsOf({ unit, symbol }: Definition): string[] {
  return languageById(unit.facts.language)?.naming?.twinsOf?.(symbol) ?? [];
}

function definitionsIn(referents: readonly Referent[] = []): Definition[] {
  return referents.flatMap((found) => (found.kind === "binding" ? found.attribute : definitionIn(found)) ?? []);
}
