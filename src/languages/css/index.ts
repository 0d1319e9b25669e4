/** Style sheets: rules, at-rules, mixins, functions and variables. */

import type { AtRule, ChildNode } from "postcss";
import type { Span } from "#core/model";
import { clip } from "#core/wording";
import type { Language, Scan, ScannedSymbol } from "../language.ts";
import { squeeze } from "../scanning.ts";
import { type Parse, parseWithRepair } from "./repair.ts";

const IMPORTS = new Set(["import", "use", "forward"]);
const CONTROL_FLOW = new Set(["if", "else", "each", "for", "while"]);
const MAX_NAME_LENGTH = 120;
const MAX_SIGNATURE_LENGTH = 240;
const MAX_VALUE_LENGTH = 80;
const MAX_NESTING = 100;

type Found = Pick<ScannedSymbol, "type" | "name" | "signature">;

function oneLine(text: string, maxLength: number): string {
  return clip(squeeze(text).replace(/\( /g, "(").replace(/,? \)/g, ")"), maxLength);
}

function atRuleOf({ name, params, nodes }: AtRule): Found | undefined {
  if (IMPORTS.has(name)) {
    return { type: "imports", name: "imports" };
  }
  if (name === "mixin" || name === "function") {
    const [, identifier = "", parameters = ""] = /^([^\s(]*)(.*)$/s.exec(params) ?? [];
    return { type: name, name: identifier || `@${name}`, signature: oneLine(parameters, MAX_SIGNATURE_LENGTH) };
  }
  const isSymbol = nodes !== undefined && !CONTROL_FLOW.has(name);
  return isSymbol ? { type: "at-rule", name: oneLine(`@${name} ${params}`, MAX_NAME_LENGTH) } : undefined;
}

function symbolOf(node: ChildNode, parent: Found | undefined): Found | undefined {
  switch (node.type) {
    case "atrule":
      return atRuleOf(node);
    case "rule":
      return /^@[\w-]*keyframes/.test(parent?.name ?? "") || node.selector.endsWith(":")
        ? undefined
        : { type: "rule", name: oneLine(node.selector, MAX_NAME_LENGTH) || "{}" };
    case "decl": {
      // Only the variables that a whole sheet or page can see.
      const isGlobal = node.prop.startsWith("$") ? !parent : /^(?::root|:host|html|@theme)/.test(parent?.name ?? "");
      const signature = `= ${oneLine(node.value, MAX_VALUE_LENGTH)}`;
      return node.variable && isGlobal ? { type: "variable", name: node.prop, signature } : undefined;
    }
    default:
      return undefined;
  }
}

function scanSheet(text: string, parse: Parse): Scan {
  const { root, problems } = parseWithRepair(text, parse);
  const symbols: ScannedSymbol[] = [];
  const comments: Span[] = [];
  const visit = (nodes: readonly ChildNode[], parent: Found | undefined, depth: number): void => {
    let imports: ScannedSymbol | undefined;
    for (const node of nodes) {
      const start = node.source?.start?.offset ?? 0;
      const end = Math.min(text.length, node.source?.end?.offset ?? node.parent?.source?.end?.offset ?? text.length);
      const found = symbolOf(node, parent);
      if (node.type === "comment") {
        comments.push({ start, end });
      } else if (found?.type === "imports" && imports) {
        imports.end = end;
      } else {
        symbols.push(...(found ? [{ ...found, start, end }] : []));
        imports = found?.type === "imports" ? symbols.at(-1) : undefined;
      }
      const children = "nodes" in node ? (node.nodes ?? []) : [];
      if (depth < MAX_NESTING) {
        visit(children, found ?? parent, depth + 1);
      } else if (children.length > 0) {
        problems.push({ start, end, isTooDeep: true });
      }
    }
  };
  visit(root?.nodes ?? [], undefined, 0);
  return { symbols, comments, problems };
}

export const css: Language = {
  id: "css",
  name: "CSS",
  kind: "markup",
  extensions: [".css", ".pcss"],
  reader: { scan: (text) => scanSheet(text, (require("postcss") as typeof import("postcss")).parse) },
};

export const scss: Language = {
  id: "scss",
  name: "SCSS",
  kind: "markup",
  extensions: [".scss"],
  reader: { scan: (text) => scanSheet(text, (require("postcss-scss") as typeof import("postcss-scss")).parse) },
};
