/** A command calls the function of its name, and `source` makes another file's functions visible. */

import type { Linker } from "../linker.ts";
import type { SyntaxNode } from "../syntax.ts";
import type { LinkRule } from "../table.ts";

const PLAIN_NAME = /^[\w:.-]+$/;

export function sourcedFile(command: SyntaxNode): SyntaxNode | undefined {
  const name = command.field("name")?.text;
  return name === "source" || name === "." ? command.field("argument") : undefined;
}

function linkCommand(node: SyntaxNode, linker: Linker): void {
  const file = sourcedFile(node);
  const name = node.field("name");
  if (file) {
    linker.import(node, file.text.replace(/["']/g, ""), { isWildcard: true, isReexport: true });
  } else if (name?.text === "trap") {
    const handler = node.field("argument");
    const handlerName = handler?.text.replace(/^["']|["']$/g, "") ?? "";
    if (PLAIN_NAME.test(handlerName)) {
      linker.name(handler, handlerName);
    }
  } else if (name && PLAIN_NAME.test(name.text)) {
    linker.call(linker.name(name));
  }
}

export const bashLinks: Record<string, LinkRule> = {
  command: linkCommand,
  program: (node, linker) => {
    if (node.source.startsWith("#!")) {
      linker.describeFile({ entryPoint: "#! line" });
    }
  },
};
