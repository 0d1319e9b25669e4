/** Tells when the arguments of a call cannot be bound to the parameters of what it calls. */

import { type Accepted, ANY_COUNT, Op, ReferenceKind } from "#core/links";
import { type Argument, ArgumentForm, argumentsOf } from "#core/occurrences";
import { isCallable, isType } from "#core/symbols";
import { plural } from "#core/wording";
import { ANY_NUMBER } from "#languages/linker";
import type { Definition, Reference } from "../unit.ts";
import { isCertain } from "./edges.ts";
import { wordOf } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { definitionIn, isOwn, takes } from "./values.ts";

export interface Misfit {
  callee: Definition;
  /** What is wrong, as it follows the callee's name: `takes 3 arguments, not 2`. */
  problem: string;
}

export function misfitOf(resolver: Resolver, call: Reference): Misfit | undefined {
  const { unit, term, kind, row, argumentCount, isImplied } = call;
  const { occurrences } = unit.links;
  const isPlain = kind === ReferenceKind.Call && !isImplied && isCertain(resolver, unit, term);
  if (!isPlain || !occurrences || !resolver.values(unit, term).every(isOwn)) {
    return undefined;
  }
  const written = argumentsOf(occurrences, row).filter(({ form }) => form !== ArgumentForm.Type);
  const callees = calleesOf(resolver, call);
  const [callee] = callees;
  if (!callee || written.some(({ form, start, end }) => form === ArgumentForm.Spread || start === end)) {
    return undefined;
  }
  if (callee.types?.arity) {
    const fits = argumentCount === ANY_COUNT || callees.some((overload) => takes(overload, argumentCount));
    return fits || mayMeanAnother(resolver, call, callee)
      ? undefined
      : { callee, problem: countProblem(callees, argumentCount) };
  }
  const problems = callees.map((one) => bindingProblem(acceptedBy(resolver, call, one), written, call));
  return problems.every(Boolean) ? { callee, problem: problems[0] as string } : undefined;
}

/** Where no overload fits, a compiler looks further: at extensions, outer functions, and types of the same name. */
function mayMeanAnother(
  { program }: Resolver,
  { unit, term, from, argumentCount }: Reference,
  callee: Definition,
): boolean {
  if (unit.rules.namesIncludeArity) {
    return true;
  }
  const name = unit.nameOf(term) ?? "";
  const namesakes = program
    .unitsHolding({ word: wordOf(name), family: unit.rules.family })
    .flatMap((other) => other.definitionsNamed(name));
  const types = namesakes.filter(({ symbol }) => isType(symbol));
  if (callee.symbol.type === "constructor") {
    // A type can hide the base that it is named after.
    const isInNamesake = types.includes(unit.definition(from)?.parent as Definition);
    return unit.rules.privateMeansFile === true || (types.length > 1 && isInNamesake);
  }
  const isFree = (other: Definition): boolean =>
    !other.isMember || other.symbol.owner !== undefined || other.types?.takesReceiver === true;
  const fitsInstead = (other: Definition): boolean =>
    isCallable(other.symbol) && isFree(other) && takes(other, argumentCount);
  const mayBeType = types.length > 0 && unit.op(unit.core(term)) === Op.Name;
  return mayBeType || unit.rules.isCalledImplicitly?.(name) === true || namesakes.some(fitsInstead);
}

/** Nothing where some overload or constructor may lie outside the project. */
function calleesOf(resolver: Resolver, { unit, term }: Reference): readonly Definition[] {
  const { calls, members } = resolver;
  const named = calls.fitting(calls.named(unit, term), true);
  const isOpen = (type: Definition | undefined): boolean =>
    type !== undefined &&
    members.lineageOf(type).some((one) => one.symbol.decorators || !members.baseValuesOf(one).every(isOwn));
  const [first] = named;
  if (first && isType(first.symbol)) {
    // A primary constructor has no symbol, and shows in the type's signature.
    const hasPrimary = first.unit.rules.hasImplicitReceiver && first.symbol.signature?.includes("(");
    const own = named.length === 1 && !isOpen(first) && !hasPrimary ? calls.constructorsOf(first) : [];
    return first.symbol.type === "class" ? own : [];
  }
  const receivers = unit.op(term) === Op.Member ? resolver.values(unit, unit.first(term)) : [];
  const scopes = [
    ...receivers.map((value) => (value.kind === "instance" ? value.type : undefined)),
    ...named.map(({ parent }) => parent),
  ];
  const mayHaveOthers =
    first?.types?.arity && (first.unit.rules.privateMeansFile || !first.isMember || scopes.some(isOpen));
  return named.every(({ symbol }) => isCallable(symbol) && !symbol.isOverload) && !mayHaveOthers ? named : [];
}

function acceptedBy(resolver: Resolver, { unit, term }: Reference, callee: Definition): Accepted[] | undefined {
  const accepts = callee.types?.accepts;
  const member = unit.core(term);
  const receivers = unit.op(member) === Op.Member ? resolver.values(unit, unit.first(member)) : [];
  const isOnType = receivers.some(({ kind }) => kind === "definition");
  const isConstruction = unit.nameOf(term) !== callee.symbol.name && callee.isMember;
  // A method that is called by a bare name, or on its type, may or may not be given its receiver.
  if (callee.isMember && !isConstruction && (receivers.length === 0 || isOnType)) {
    const isExplicit = accepts?.[0]?.isReceiver || callee.unit.rules.hasExplicitExports || callee.symbol.decorators;
    // A field that starts as a type is often replaced by an object of it.
    const namesType = receivers.every((type) => definitionIn(type)?.symbol.name === unit.nameOf(unit.first(member)));
    return isOnType && isExplicit && (namesType || !accepts?.[0]?.isReceiver) ? accepts : undefined;
  }
  return accepts?.filter(({ isReceiver }) => !isReceiver);
}

function bindingProblem(accepts: Accepted[] | undefined, written: Argument[], { unit }: Reference): string | undefined {
  const { labelled = [], positional = [] } = Object.groupBy(written, ({ label }) =>
    label ? "labelled" : "positional",
  );
  // One call can give several values in some languages.
  const op = written.length === 1 ? unit.op(written[0]?.term ?? 0) : undefined;
  const mayBeSeveral = unit.rules.methodShape && (op === Op.Call || op === Op.Given || op === Op.Unknown);
  if (!accepts || mayBeSeveral) {
    return undefined;
  }
  const has = (form: Accepted["form"]): boolean => accepts.some((parameter) => parameter.form === form);
  const named = accepts.filter(({ form }) => form === "required" || form === "optional");
  const ordered = named.filter(({ isKeywordOnly }) => !isKeywordOnly);
  const labels = labelled.map(({ label }) => label);
  const stray = labels.find((label) => !has("keywords") && !named.some(({ name }) => name === label));
  if (stray !== undefined) {
    return `has no parameter ${stray}`;
  }
  const given = ordered.slice(0, positional.length);
  const lacking = named.find((one) => one.form === "required" && !given.includes(one) && !labels.includes(one.name));
  if (lacking?.name) {
    return `is not given ${lacking.name}`;
  }
  const fewest = ordered.filter(({ form }) => form === "required").length;
  const most = has("rest") ? ANY_NUMBER : ordered.length;
  return lacking || positional.length > most ? `takes ${countOf(fewest, most)}, not ${positional.length}` : undefined;
}

function countProblem(overloads: readonly Definition[], count: number): string {
  const [only, another] = overloads;
  const [fewest, most] = only?.types?.arity ?? [0, 0];
  return another ? `has no overload for ${plural(count, "argument")}` : `takes ${countOf(fewest, most)}, not ${count}`;
}

function countOf(fewest: number, most: number): string {
  if (most === ANY_NUMBER) {
    return `at least ${plural(fewest, "argument")}`;
  }
  return fewest === most ? plural(most, "argument") : `${fewest} to ${most} arguments`;
}
