import { basename, dirname } from "node:path/posix";
import type { Language } from "../language.ts";
import type { Layout } from "../resolution.ts";
import { words } from "../rules.ts";
import { luaLinks, luaValues } from "./links.ts";
import { luaSymbols } from "./symbols.ts";

/** The search path is set at run time, so a module is the file that ends like its name, nearest to the importer. */
function locate(specifier: string, fromFile: string, layout: Layout): readonly string[] {
  const path = `/${specifier.replaceAll(".", "/")}`;
  const candidates = [`${path}.lua`, `${path}/init.lua`].flatMap((ending) =>
    layout
      .filesNamed(basename(ending))
      .filter((file) => file.endsWith(ending) && file !== fromFile)
      .map((file) => ({ file, searchFolder: file.slice(0, -ending.length) })),
  );
  const isOnPath = (folder: string): boolean =>
    fromFile.startsWith(`${folder}/`) || /^(?:lua|src|lib)$/.test(basename(folder)) || folder === dirname(layout.root);
  const distance = (folder: string): number =>
    fromFile.startsWith(`${dirname(folder)}/`) ? -folder.length : folder.length;
  return candidates
    .filter(({ searchFolder }) => isOnPath(searchFolder))
    .sort((left, right) => distance(left.searchFolder) - distance(right.searchFolder))
    .slice(0, 1)
    .map(({ file }) => file);
}

export const lua: Language = {
  id: "lua",
  name: "Lua",
  kind: "code",
  extensions: [".lua"],
  interpreters: ["lua", "luajit"],
  resolution: {
    family: "lua",
    sharedScope: "file",
    hasExplicitExports: true,
    isCalledImplicitly: (name) => name.startsWith("__"),
    locate,
  },
  reader: {
    grammar: "lua",
    table: {
      symbols: luaSymbols,
      modifiers: ["local"],
      blocks: ["block"],
      branches: words("if_statement elseif_statement for_statement while_statement repeat_statement"),
      effects: words("function_call return_statement break_statement goto_statement label_statement"),
      functions: ["function_definition"],
      scopes: words("block for_statement"),
      values: luaValues,
      links: luaLinks,
    },
  },
};
