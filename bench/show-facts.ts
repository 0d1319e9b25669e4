/** Prints what the extractor makes of a file, or its tree: `bun bench/show-facts.ts FILE [--tree] [--grammar]`. */

import { languageOf } from "#languages/registry";
import type { SyntaxNode } from "#languages/syntax";
import { Extractor } from "#parse/extractor";
import { decodeText } from "#text/decode";
import { describeFacts } from "../tests/support/facts-text.ts";

const [path = "", ...flags] = process.argv.slice(2);
const text = decodeText(await Bun.file(path).bytes()) ?? "";
const language = languageOf(path, text);
if (!language) {
  throw new Error(`${path} is in no known language.`);
}
const extractor = new Extractor();
const options = { withDetail: true, avoidsFastParser: flags.includes("--grammar") };

function printNode(node: SyntaxNode, indent: string): void {
  const tokens = node.tokens.map((token) => ` '${token.type}'`).join("");
  const leaf = node.children.length === 0 ? ` ${JSON.stringify(node.text.slice(0, 40))}` : "";
  console.log(`${indent}${node.role ? `${node.role}: ` : ""}${node.type}${tokens}${leaf}`);
  for (const child of node.children) {
    printNode(child, `${indent}  `);
  }
}

if (flags.includes("--tree") && "grammar" in language.reader) {
  printNode((await extractor.parse(language.reader, path, text, options)).root, "");
} else {
  console.log(describeFacts(await extractor.extract(language, path, text, options)));
}
