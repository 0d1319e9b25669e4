/** Finds what refers to a definition: in the files that spell one of its names, by resolving each occurrence. */

import { ReferenceKind } from "#core/links";
import { isCallable, isType } from "#core/symbols";
import { isConstructor } from "../declarations.ts";
import type { Definition, Edge, Reference, Site, Unit } from "../unit.ts";
import { Aliases } from "./aliases.ts";
import { Doubts } from "./doubts.ts";
import { edgesOf, forEachWithEdges } from "./edges.ts";
import { Flow } from "./flow.ts";
import type { Hierarchy } from "./hierarchy.ts";
import { hasSameArity } from "./overloads.ts";
import { wordOf } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { groupKey, pathOf } from "./shared-names.ts";

export class Usages {
  private readonly resolver: Resolver;
  private readonly hierarchy: Hierarchy;

  constructor(resolver: Resolver, hierarchy: Hierarchy) {
    this.resolver = resolver;
    this.hierarchy = hierarchy;
  }

  /** The references that resolve to one of the definitions, or to it among a few. */
  edgesTo(targets: readonly Definition[]): Edge[] {
    const aliases = new Aliases(this.resolver, this.withConstructedTypes(targets));
    return edgesOf(this.resolver, aliases.references(targets.some(isCallMember)), { among: new Set(targets) });
  }

  /** Every reference that means the definition, or may. Any other that spells its name is proved to mean something else. */
  referencesTo(subject: Definition): Edge[] {
    const { resolver, hierarchy } = this;
    const own = new Set([subject, ...this.bodiesOf(subject)]);
    const overridden = new Set([...own].flatMap((definition) => hierarchy.overriddenBy(definition)));
    const doubts = new Doubts(resolver, hierarchy, subject);
    const flow = isCallable(subject.symbol) ? new Flow(resolver, own) : undefined;
    const aliases = new Aliases(resolver, this.withConstructedTypes([...own, ...overridden]), {
      flow,
      mayMean: (unit, term) => doubts.mayMean(unit, term),
    });
    const isOtherOverload = ({ unit, term }: Reference): boolean =>
      resolver.calls.named(unit, term).some((named) => own.has(named));
    const edgesAt = (reference: Reference, edges: readonly Edge[]): Edge[] => {
      const direct = edges.filter(({ target }) => own.has(target));
      if (direct.length > 0) {
        return direct;
      }
      if (subject.isAttribute && this.namesAttribute(reference, subject)) {
        return [edgeAt(reference, subject, true)];
      }
      const { unit, term, kind } = reference;
      const isPossible =
        edges.some(({ target, isFixed }) => overridden.has(target) && !isFixed) ||
        doubts.mayBeMeantBy(reference) ||
        (kind === ReferenceKind.Call && flow?.mayBeTarget(unit, term) && !isOtherOverload(reference));
      return isPossible && kind !== ReferenceKind.Declaration ? [edgeAt(reference, subject, false)] : [];
    };
    const isOwnLine = ({ unit, line }: Edge): boolean =>
      subject.isAttribute && unit === subject.unit && line === subject.symbol.nameLine;
    const declarations = [...aliases.units].flatMap((unit) => this.declarationsIn(unit, subject));
    const found: Edge[] = [];
    forEachWithEdges(
      resolver,
      aliases.references(isCallMember(subject)),
      { among: own.union(overridden) },
      (reference, edges) => found.push(...edgesAt(reference, edges)),
    );
    return [...found, ...declarations].filter((edge) => !isOwnLine(edge));
  }

  /** Calls lead to a function's body, so a question about its prototype is asked of the body too. */
  bodiesOf(subject: Definition): Definition[] {
    const { symbol, unit } = subject;
    if (!symbol.isDeclaration) {
      return [];
    }
    const search = { word: wordOf(symbol.name), family: unit.rules.family };
    const units = unit.rules.sharedScope === "global" ? this.resolver.program.unitsHolding(search) : [unit];
    const namesakes = units.flatMap((other) => other.definitionsNamed(symbol.name));
    const same = namesakes.filter((other) => other !== subject && this.isSameThing(other, subject));
    const bodies = same.filter((other) => !other.symbol.isDeclaration);
    // With no body, as for a property that the compiler implements, a use leads to the nearest declaration.
    return bodies.length > 0 ? bodies : same;
  }

  /** Code calls a constructor by the name of its type, or of a subtype that inherits it. Syntax calls an operator where its type is in use. */
  private withConstructedTypes(targets: readonly Definition[]): Definition[] {
    const { hierarchy, resolver } = this;
    const constructed = targets.flatMap((target) => {
      const type = isConstructor(target.symbol, target.unit.rules) ? hierarchy.ownerOf(target) : undefined;
      if (!type) {
        return (isCalledBySyntax(target) && hierarchy.ownerOf(target)) || [];
      }
      const inherits = (subtype: Definition): boolean => resolver.calls.constructorsOf(subtype).includes(target);
      return [type, ...hierarchy.descendantsOf(type, inherits)];
    });
    return [...targets, ...constructed];
  }

  private namesAttribute({ unit, term }: Reference, attribute: Definition): boolean {
    return this.resolver
      .referents(unit, term)
      .some((found) => found.kind === "binding" && found.attribute === attribute);
  }

  /** The other places that declare the subject, and for a type, the constructors that repeat its name. */
  private declarationsIn(unit: Unit, subject: Definition): Edge[] {
    return this.partsOf(subject, unit.definitionsNamed(subject.symbol.name))
      .filter((other) => unit.rules.buildRank || !isRival(other, subject))
      .map((other) => {
        const site = { unit, line: other.symbol.nameLine, from: other.index, kind: ReferenceKind.Declaration };
        return edgeAt(site, subject, !isRival(other, subject));
      });
  }

  /** Those of some namesakes that declare the subject again, or construct it. */
  partsOf(subject: Definition, namesakes: readonly Definition[]): Definition[] {
    const isConstructorOfIt = (other: Definition): boolean =>
      isType(subject.symbol) && other.symbol.type === "constructor" && this.hierarchy.ownerOf(other) === subject;
    const isPart = (other: Definition): boolean => other.symbol.type !== "impl" && this.isSameThing(other, subject);
    return namesakes.filter((other) => other !== subject && (isPart(other) || isConstructorOfIt(other)));
  }

  /** A prototype and its body, the parts of one type, or one name as several branches, accessors or builds define it. */
  private isSameThing(other: Definition, subject: Definition): boolean {
    const isSibling = other.unit === subject.unit && other.symbol.parent === subject.symbol.parent;
    if (other.symbol.isLocal || subject.symbol.isLocal || other.symbol.owner !== subject.symbol.owner) {
      return !other.symbol.isLocal && !subject.symbol.isLocal && this.sharesPath(other, subject);
    }
    if (isSibling && isType(other.symbol) === isType(subject.symbol)) {
      const isPrototype = other.symbol.isDeclaration !== subject.symbol.isDeclaration && !subject.isMember;
      const isOfOneKind = other.symbol.type === subject.symbol.type || !subject.unit.rules.separatesFieldNames;
      return subject.types?.arity ? isPrototype && hasSameArity(other, subject) : isOfOneKind;
    }
    return !isSibling && this.sharesPath(other, subject);
  }

  private sharesPath(other: Definition, subject: Definition): boolean {
    const { sharedScope, privateMeansFile } = subject.unit.rules;
    if (
      sharedScope === "file" ||
      groupKey(other.unit) !== groupKey(subject.unit) ||
      pathOf(other) !== pathOf(subject)
    ) {
      return false;
    }
    const sees = (from: Definition, to: Definition): boolean => this.resolver.program.includes(from.unit, to.unit);
    const isPrivate = privateMeansFile && !subject.isMember && (other.symbol.isPrivate || subject.symbol.isPrivate);
    const isAlike = hasSameArity(other, subject) && isType(other.symbol) === isType(subject.symbol);
    return isAlike && (!isPrivate || sees(other, subject) || sees(subject, other));
  }
}

function isCallMember({ symbol, unit }: Definition): boolean {
  return symbol.name === unit.rules.callMember;
}

function isCalledBySyntax(member: Definition): boolean {
  const { symbol, unit } = member;
  return (
    isCallMember(member) ||
    symbol.modifiers?.includes("operator") ||
    unit.rules.impliedMembers?.includes(symbol.name) === true
  );
}

function edgeAt({ unit, line, from, kind }: Site, target: Definition, isResolved: boolean): Edge {
  return { unit, line, from, kind, target, isResolved };
}

/** Two bodies of one name in different files belong to different programs, unless the language has builds that pick one. */
export function isRival(other: Definition, subject: Definition): boolean {
  const hasBody = ({ symbol }: Definition): boolean => !symbol.isDeclaration && !isType(symbol);
  return other.unit !== subject.unit && hasBody(other) && hasBody(subject);
}
