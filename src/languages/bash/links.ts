/** A command calls the function of its name, and `source` makes another file's functions visible. */

import { basename, dirname, join } from "node:path/posix";
import type { Linker } from "../linker.ts";
import type { Layout, Resolution } from "../resolution.ts";
import type { SyntaxNode } from "../syntax.ts";
import type { LinkRule } from "../table.ts";

const PLAIN_NAME = /^[\w:.-]+$/;
/** Everything up to the last variable or substitution, which mostly stands for a folder. */
const COMPUTED_FOLDER = /^.*(?:[)}`]|\$\w+)/s;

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

/** Tries the script's folder and the root. A path from a computed folder also fits the one file that ends like it. */
function locate(specifier: string, fromFile: string, layout: Layout): readonly string[] {
  const path = specifier.replace(COMPUTED_FOLDER, "");
  const isComputed = path !== specifier;
  if (isComputed !== path.startsWith("/")) {
    return !isComputed && layout.has(path) ? [path] : [];
  }
  const near = [join(dirname(fromFile), path), join(layout.root, path)].find((file) => layout.has(file));
  const alike = isComputed ? layout.filesNamed(basename(path)).filter((file) => file.endsWith(path)) : [];
  return near ? [near] : alike.length === 1 ? alike : [];
}

export const bashResolution: Resolution = { family: "bash", sharedScope: "file", locate };
