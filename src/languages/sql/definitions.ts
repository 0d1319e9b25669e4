/** What a `CREATE` or `ALTER TABLE` statement defines. */

import type { SymbolType } from "#core/model";
import { clip } from "#core/wording";
import type { ScannedSymbol } from "../language.ts";
import { words } from "../rules.ts";
import { squeeze } from "../scanning.ts";
import type { Statement } from "./statements.ts";
import type { Token } from "./tokens.ts";

const KINDS: Readonly<Record<string, SymbolType>> = {
  TABLE: "table",
  VIEW: "view",
  INDEX: "index",
  FUNCTION: "function",
  AGGREGATE: "function",
  PROCEDURE: "procedure",
  EVENT: "procedure",
  TRIGGER: "trigger",
  SEQUENCE: "sequence",
  TYPE: "type",
  DOMAIN: "type",
  SCHEMA: "namespace",
  RULE: "rule",
  POLICY: "rule",
};
const MODIFIERS = new Set(
  words("TEMP TEMPORARY UNLOGGED UNIQUE MATERIALIZED RECURSIVE VIRTUAL FOREIGN FULLTEXT SPATIAL CONSTRAINT"),
);
const SILENT_MODIFIERS = new Set(words("OR REPLACE ALTER GLOBAL LOCAL CLUSTERED NONCLUSTERED"));
/** MySQL's options before the kind, whose values can be anything. */
const OPTIONS = new Set(words("DEFINER ALGORITHM SQL"));
const BEFORE_NAME = new Set(words("CONCURRENTLY IF NOT EXISTS ONLY AUTHORIZATION"));
const CONSTRAINTS = new Set(words("CONSTRAINT PRIMARY FOREIGN UNIQUE CHECK LIKE FULLTEXT SPATIAL"));
const BODY_STARTS = new Set(
  words(`AS BEGIN RETURN LANGUAGE DO IMMUTABLE STABLE VOLATILE STRICT PARALLEL SECURITY COST DETERMINISTIC NOT READS
    MODIFIES COMMENT SELECT`),
);
const MAX_SIGNATURE_LENGTH = 240;
const MAX_SIGNATURE_TOKENS = 200;

interface Named extends Pick<ScannedSymbol, "name" | "owner" | "nameStart"> {
  rest: Token[];
}

function nameOf(token: Token | undefined, text: string): string {
  const written = token && token.kind !== "sign" ? text.slice(token.start, token.end) : "";
  return token?.kind === "word" ? written : squeeze(written.slice(1, -1));
}

function readName(tokens: readonly Token[], text: string): Named {
  let index = tokens.findIndex(({ key }) => !BEFORE_NAME.has(key));
  const qualifiers: string[] = [];
  for (; tokens[index + 1]?.key === "."; index += 2) {
    qualifiers.push(nameOf(tokens[index], text));
  }
  const token = tokens[index];
  const owner = qualifiers.join(".") || undefined;
  return { name: nameOf(token, text), owner, nameStart: token?.start, rest: tokens.slice(index + 1) };
}

/** The tokens on one line, without comments. */
function quote(tokens: readonly Token[], text: string): string {
  const pieces = tokens.slice(0, MAX_SIGNATURE_TOKENS).map(({ start, end, key }, index) => {
    const previous = tokens[index - 1];
    const isTight = !previous || previous.end === start || previous.key === "(" || key === ")";
    return (isTight ? "" : " ") + text.slice(start, end);
  });
  return clip(squeeze(pieces.join("")), MAX_SIGNATURE_LENGTH);
}

/** Splits at the separators outside parentheses, and stops at a closing one that has no opener. */
function split(tokens: readonly Token[], isSeparator: (key: string) => boolean): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += Number(token.key === "(" || token.key === "[") - Number(token.key === ")" || token.key === "]");
    if (depth < 0) {
      break;
    }
    if (depth === 0 && isSeparator(token.key)) {
      parts.push([]);
    } else {
      parts.at(-1)?.push(token);
    }
  }
  return parts;
}

function splitAtCommas(tokens: readonly Token[]): Token[][] {
  return split(tokens, (key) => key === ",");
}

/** A column or a named index in a table's list. */
function memberOf(tokens: readonly Token[], text: string): ScannedSymbol[] {
  const [first, second, third] = tokens;
  const keyword = tokens.slice(0, 2).findIndex(({ key }) => key === "KEY" || key === "INDEX");
  // `key` is also a common name for a column, whose type takes numbers and not names.
  const opener = tokens.findIndex(({ key }) => key === "(");
  const listsNames = opener > 0 && opener <= keyword + 2 && /^[^\d']/.test(text.charAt(tokens[opener + 1]?.start ?? 0));
  const isIndex = keyword >= 0 && listsNames;
  const isExclusion = first?.key === "EXCLUDE" && (second?.key === "USING" || second?.key === "(");
  const isOption = second?.key === "=" && third !== undefined;
  if (!first || (!isIndex && (CONSTRAINTS.has(first.key) || isExclusion || isOption))) {
    return [];
  }
  const nameIndex = isIndex ? keyword + 1 : 0;
  const name = nameOf(tokens[nameIndex], text);
  const signature = quote(tokens.slice(nameIndex + 1), text);
  const range = { start: first.start, end: tokens.at(-1)?.end ?? first.end };
  return name ? [{ type: isIndex ? "index" : "column", name, signature, ...range }] : [];
}

/** Where the list of a table's columns or a composite type's fields opens, or -1. */
function listStart(type: SymbolType, rest: readonly Token[]): number {
  const position = type === "type" ? 1 : rest[0]?.key === "USING" ? 2 : 0;
  const hasList = type === "table" || (type === "type" && rest[0]?.key === "AS");
  return hasList && rest[position]?.key === "(" ? position : -1;
}

function created({ tokens, start, end }: Statement, text: string): ScannedSymbol[] {
  const position = tokens.findIndex(
    ({ key }, index) => Object.hasOwn(KINDS, key) && tokens[index + 1]?.key !== "TRIGGER",
  );
  const type = KINDS[tokens[position]?.key ?? ""];
  const before = tokens.slice(1, position).map(({ key }) => key);
  const isKnown = (key: string): boolean => MODIFIERS.has(key) || SILENT_MODIFIERS.has(key) || key === "EVENT";
  if (!type || !(before.every(isKnown) || before.some((key) => OPTIONS.has(key)))) {
    return [];
  }
  const modifiers = before.filter((key) => MODIFIERS.has(key)).map((key) => key.toLowerCase());
  const afterKind = tokens.slice(position + 1);
  const nameIndex = afterKind.findIndex(({ key }) => !BEFORE_NAME.has(key));
  // An index without a name goes by that of its table.
  const isUnnamed = type === "index" && afterKind[nameIndex]?.key === "ON";
  const { rest, ...named } = readName(isUnnamed ? afterKind.slice(nameIndex + 1) : afterKind, text);
  const list = listStart(type, rest);
  const hasBody = type !== "type" && type !== "index";
  const header = list >= 0 ? [] : (split(rest, (key) => hasBody && BODY_STARTS.has(key))[0] ?? []);
  const members = list < 0 ? [] : splitAtCommas(rest.slice(list + 1)).flatMap((part) => memberOf(part, text));
  return named.name ? [{ type, ...named, start, end, modifiers, signature: quote(header, text) }, ...members] : [];
}

/** A migration's new columns belong to a table that is defined elsewhere. */
function added({ tokens, start, end }: Statement, text: string): ScannedSymbol[] {
  const table = readName(tokens.slice(2), text);
  const clauses = splitAtCommas(table.rest);
  return clauses.flatMap(([verb, ...clause]) => {
    const definition = clause.slice(clause.findIndex(({ key }) => key !== "COLUMN" && !BEFORE_NAME.has(key)));
    if (verb?.key !== "ADD" || definition[0]?.key === "PARTITION") {
      return [];
    }
    const range = clauses.length === 1 ? { start, end } : { start: verb.start };
    return memberOf(definition, text).map((member) => ({
      ...member,
      ...range,
      nameStart: member.start,
      owner: table.name,
    }));
  });
}

export function definitionsOf(statement: Statement, text: string): ScannedSymbol[] {
  const [verb, object] = statement.tokens;
  if (verb?.key === "CREATE") {
    return created(statement, text);
  }
  return verb?.key === "ALTER" && object?.key === "TABLE" ? added(statement, text) : [];
}
