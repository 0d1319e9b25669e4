/**
 * Rewrites C and C++ so that the grammars can read it without running the preprocessor.
 *
 * Each step of the walk gives the index of the token after what it read.
 */

import { Draft } from "./draft.ts";
import { cleanHead, type Head, hide, oldStyleBrace } from "./heads.ts";
import { loneMacro, markPrefix } from "./lone-macros.ts";
import { MAX_NESTING, StatementWalker } from "./statements.ts";
import { readAlias, readConstraints, readTemplateHeads } from "./templates.ts";
import { cleanAfterBody, cleanBases, cleanEnumerators, cleanTypeName, typeKeywordPosition } from "./type-heads.ts";
import { readTemplateArguments, readUnits, type Unit } from "./units.ts";

const ACCESS = /^(?:public|protected|private)$/;

interface Place {
  /** The index of the brace that ends the surrounding body. */
  limit: number;
  className?: string;
  isLocal?: boolean;
  /** Something that belongs to the declaration stands before it, so no directive can. */
  isContinued?: boolean;
}

export function prepare(text: string): string {
  const draft = new Draft(text);
  new DeclarationWalker(draft).members(0, { limit: draft.tokens.length - 1 });
  return draft.toString();
}

function isMacroOrAttribute(unit: Unit): boolean {
  return unit.isMacro || unit.kind === "attribute";
}

class DeclarationWalker extends StatementWalker {
  members(from: number, place: Place): number {
    if (this.nesting++ < MAX_NESTING) {
      for (let index = from; index < place.limit; index = Math.max(index + 1, this.member(index, place))) {
        this.draft.restoreDirectives(index, false);
      }
      this.draft.restoreDirectives(place.limit, false);
    }
    this.nesting--;
    return place.limit + 1;
  }

  protected localDeclaration(first: number, limit: number): number {
    return Math.max(first + 1, this.declaration(first, { limit, isLocal: true, isContinued: true }));
  }

  private body(open: number, className?: string): number {
    const close = this.draft.after(open) - 1;
    return close > open ? this.members(open + 1, { limit: close, className }) : open + 1;
  }

  private member(first: number, place: Place): number {
    const { draft } = this;
    const text = draft.text(first);
    const next = draft.text(first + 1);
    if (text === ";") {
      // It is left over from a macro, or follows a function's body.
      draft.blank(first);
      return first + 1;
    }
    if (text === "." && draft.at(first + 1).isWord && draft.text(first + 2) === "=") {
      // A macro has opened an initializer.
      const comma = draft.find(first, place.limit, ",", ";");
      draft.setApart(first, Math.min(comma, place.limit - 1));
      return comma + 1;
    }
    if (text === "extern" && next.startsWith('"')) {
      const isBlock = draft.text(first + 2) === "{";
      return isBlock ? this.body(first + 2) : this.declaration(first + 2, { ...place, isContinued: true });
    }
    // An explicit instantiation defines no name.
    if ((text === "template" && next !== "<") || (text === "extern" && next === "template")) {
      return this.setApart(first, place);
    }
    const afterOpening = this.label(first, place) ?? this.namespace(first, place);
    const macro = afterOpening === undefined ? loneMacro(draft, first, place.limit, place.className) : undefined;
    if (macro) {
      draft.setApart(first, macro.last);
      return macro.last + 1;
    }
    return afterOpening ?? this.declaration(first, place);
  }

  /** `public:`, and Qt's `public slots:` and `signals:`. */
  private label(first: number, place: Place): number | undefined {
    const { draft } = this;
    const isAccess = ACCESS.test(draft.text(first));
    const colon = isAccess && draft.text(first + 1) !== ":" ? first + 2 : first + 1;
    const isLabel = draft.text(colon) === ":" && (isAccess || /signals$/i.test(draft.text(first)));
    if (!isLabel || place.className === undefined) {
      return undefined;
    }
    draft.blank(isAccess ? first + 1 : first, isAccess ? colon - 1 : colon);
    return colon + 1;
  }

  private namespace(first: number, place: Place): number | undefined {
    const { draft } = this;
    const keyword = /^(?:inline|export)$/.test(draft.text(first)) ? first + 1 : first;
    const open = draft.text(keyword) === "namespace" ? draft.find(keyword, place.limit, "{", ";") : first;
    if (open === first || draft.text(open) !== "{") {
      return undefined;
    }
    cleanTypeName(draft, readUnits(draft, keyword + 1, open));
    return this.body(open);
  }

  /** Takes everything up to the semicolon for a macro. */
  private setApart(first: number, place: Place): number {
    const end = this.draft.find(first, place.limit, ";");
    if (place.isLocal) {
      this.draft.fuse(first, end - 1);
    } else {
      this.draft.setApart(first, Math.min(end, place.limit - 1));
    }
    return end + 1;
  }

  private declaration(first: number, place: Place): number {
    const { draft } = this;
    const afterTemplate = readTemplateHeads(draft, first, place.limit);
    if (afterTemplate > first) {
      return this.declaration(afterTemplate, { ...place, isContinued: true });
    }
    if (/^(?:using|concept|namespace)$/.test(draft.text(first)) && /^\w|^::/.test(draft.text(first + 1))) {
      return readAlias(draft, first, place.limit);
    }
    const units = readUnits(draft, first, place.limit);
    const next = (units.at(-1)?.last ?? first - 1) + 1;
    const keyword = typeKeywordPosition(draft, units, next);
    const template = units.find((unit) => draft.text(unit.first) + draft.text(unit.first + 1) === "template<");
    if (template) {
      this.hidePrefix(units.slice(0, units.indexOf(template) + 1), place);
      return template.first;
    }
    if (keyword !== undefined) {
      this.hidePrefix(units.slice(0, keyword + 1), place);
      return this.typeDefinition(units, keyword, next, place.limit);
    }
    const head = cleanHead(draft, units, place.className);
    if (!place.isContinued) {
      markPrefix(draft, units, head.hidden);
    }
    const { name } = head;
    const isMacroCall = name?.kind === "call" && !head.hasType && (place.isLocal || !place.isContinued);
    return isMacroCall && /^[;=]$/.test(draft.text(next))
      ? this.setApart(first, place)
      : this.afterHead(head, units, next, place);
  }

  /** Only keywords may stand before the last of the units, which is `template` or the keyword of a type. */
  private hidePrefix(units: readonly Unit[], place: Place): void {
    const stray = units.slice(0, -1).filter((unit) => unit.kind !== "specifier" && unit.kind !== "tag");
    hide(this.draft, stray);
    if (!place.isContinued) {
      markPrefix(this.draft, units, new Set(stray));
    }
  }

  private afterHead({ name, hasType }: Head, units: readonly Unit[], next: number, place: Place): number {
    const { draft } = this;
    if (name?.open === undefined) {
      const isUnnamedBitField = !name && hasType && draft.text(next) === ":";
      if (isUnnamedBitField) {
        draft.blank(next, draft.find(next, place.limit, ";") - 1);
      }
      return this.rest(next, place.limit, false);
    }
    const brace = oldStyleBrace(draft, name, units);
    if (brace !== undefined) {
      draft.blank(name.last + 1, brace - 1);
    } else if (name.kind === "call" && !hasType && draft.text(next) === "{") {
      // A macro heads this body.
      draft.fuse(name.open + 1, name.last - 1);
    } else if (name.kind === "call" && place.isLocal) {
      this.expression(name.open, name.last + 1);
    }
    return this.rest(brace ?? next, place.limit, true);
  }

  private typeDefinition(units: readonly Unit[], keyword: number, next: number, limit: number): number {
    const { draft } = this;
    const name = cleanTypeName(draft, units.slice(keyword + 1));
    const open = cleanBases(draft, next, limit);
    if (draft.text(open) !== "{") {
      return open + 1;
    }
    if (units.some((unit) => draft.text(unit.first) === "enum")) {
      draft.blank(next, open - 1);
      this.expression(open + 1, draft.after(open) - 1);
      cleanEnumerators(draft, open);
    } else {
      this.body(open, name ?? "");
    }
    cleanAfterBody(draft, draft.after(open), limit);
    return this.rest(draft.after(open), limit, false);
  }

  /** Reads on to the semicolon, or through the function's body. */
  private rest(from: number, limit: number, isFunction: boolean): number {
    const { draft } = this;
    let isInInitializers = false;
    let index = from;
    while (index < limit && draft.text(index) !== ";") {
      const text = draft.text(index);
      const before = draft.at(index - 1);
      if (text === "=" && (!isFunction || draft.text(index + 1) === "delete")) {
        return this.initializer(index, limit);
      }
      const initializesMember = isInInitializers && (before.isWord || before.text === ">");
      const initializesVariable = before.isWord || (index === from && before.text !== ";");
      if (text === "{" && !(isFunction ? initializesMember : initializesVariable)) {
        return draft.after(index) > index + 1 ? this.block(index) : draft.nextUnindented(index);
      }
      isInInitializers ||= text === ":";
      index = this.trailingPart(index, limit);
    }
    return Math.min(index + 1, limit);
  }

  private initializer(equals: number, limit: number): number {
    const end = this.draft.find(equals, limit, ";");
    if (this.draft.text(equals + 1) === "delete") {
      // The grammar allows it only for members.
      this.draft.blank(equals, end - 1);
    } else {
      this.expression(equals, end);
    }
    return end + 1;
  }

  /** A constraint, a result type, an array's size or a bit field's width, with the macros that follow it. */
  private trailingPart(first: number, limit: number): number {
    const { draft } = this;
    const text = draft.text(first);
    if (text === "requires") {
      return readConstraints(draft, first, limit);
    }
    this.expression(first, draft.after(first));
    if (!/^(?:->|\[|\d.*)$/.test(text)) {
      return (readTemplateArguments(draft, first) ?? draft.after(first) - 1) + 1;
    }
    const units = readUnits(draft, draft.after(first), limit);
    const type = text === "->" ? units.find((unit) => unit.kind !== "specifier") : undefined;
    hide(
      draft,
      units.filter((unit) => unit !== type && isMacroOrAttribute(unit)),
    );
    return Math.max(draft.after(first), (units.at(-1)?.last ?? first) + 1);
  }
}
