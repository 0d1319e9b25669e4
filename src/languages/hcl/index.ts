/** HCL's blocks and attributes. A block's labels name it, as in Terraform's `aws_instance.web`. */

import type { Language } from "../language.ts";
import { unquote } from "../rules.ts";
import type { SyntaxNode } from "../syntax.ts";
import type { Definition } from "../table.ts";

function blockRule(node: SyntaxNode): Definition {
  const path = node.childrenOf("identifier", "string_lit").map((word) => unquote(word.text));
  return { type: "block", name: path.at(-1) || '""', owner: path.slice(0, -1).join(".") || undefined, signature: "" };
}

function attributeRule(node: SyntaxNode): Definition {
  const [name, value] = node.children;
  const [firstLine, more] = (value?.text ?? "").split("\n", 2);
  return { type: "key", name, signature: `= ${firstLine}${more === undefined ? "" : " ..."}` };
}

export const hcl: Language = {
  id: "hcl",
  name: "HCL",
  kind: "data",
  extensions: [".hcl", ".tf", ".tfvars", ".nomad"],
  reader: { grammar: "hcl", table: { symbols: { block: blockRule, attribute: attributeRule } } },
};
