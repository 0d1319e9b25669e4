/** Edits JSON that may hold comments. It only inserts text or replaces one value, so the rest keeps its bytes. */

import {
  findNodeAtLocation,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
  stripComments,
} from "jsonc-parser";
import { type ConfigFormat, commentWouldBeLost, lineEnding, terminated } from "./format.ts";

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };
const DEFAULT_INDENT = "  ";
const COMMENT_TO_LINE_END = /^[ \t]*(?:\/\/.*|\/\*.*?\*\/[ \t]*)?(?=\r?\n)/;

export const JSON_FORMAT: ConfigFormat = {
  parse(text) {
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, LENIENT);
    const [first] = errors;
    if (first) {
      const line = text.slice(0, first.offset).split("\n").length;
      throw new Error(`it is not valid JSON (${printParseErrorCode(first.error)} on line ${line})`);
    }
    return value;
  },
  addEntry: setValue,
  setField: (text, path, key, value) => setValue(text, [...path, key], value),
};

function setValue(text: string, path: readonly string[], value: unknown): string {
  const root = parseTree(text, [], LENIENT);
  if (!root) {
    return setValue(`${terminated(text)}{}${lineEnding(text)}`, path, value);
  }
  const key = path.at(-1) ?? "";
  const parent = findNodeAtLocation(root, path.slice(0, -1));
  if (!parent) {
    return setValue(text, path.slice(0, -1), { [key]: value });
  }
  const existing = findNodeAtLocation(parent, [key]);
  if (!existing) {
    return insertProperty(text, parent, key, value);
  }
  const end = existing.offset + existing.length;
  const source = text.slice(existing.offset, end);
  if (stripComments(source) !== source) {
    throw commentWouldBeLost(key);
  }
  return text.slice(0, existing.offset) + layOut(text, value, indentAt(text, existing.offset)) + text.slice(end);
}

/** The new property goes first, which needs no comma after a neighbour and so parts none from its comment. */
function insertProperty(text: string, object: Node, key: string, value: unknown): string {
  const newline = lineEnding(text);
  const outer = indentAt(text, object.offset);
  const inner = outer + indentUnit(text);
  const hasOthers = Boolean(object.children?.length);
  const restOfLine = text.slice(object.offset + 1).match(COMMENT_TO_LINE_END)?.[0];
  const position = object.offset + 1 + (restOfLine?.length ?? 0);
  const property = `${newline}${inner}${JSON.stringify(key)}: ${layOut(text, value, inner)}${hasOthers ? "," : ""}`;
  const lineBreak = restOfLine === undefined ? newline + (hasOthers ? inner : outer) : "";
  return text.slice(0, position) + property + lineBreak + text.slice(position);
}

function layOut(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, undefined, indentUnit(text)).replaceAll("\n", lineEnding(text) + indent);
}

function indentUnit(text: string): string {
  return text.match(/^([ \t]+)"/m)?.[1] ?? DEFAULT_INDENT;
}

function indentAt(text: string, offset: number): string {
  return text.slice(text.lastIndexOf("\n", offset) + 1).match(/^[ \t]*/)?.[0] ?? "";
}
