import { type Files, project } from "./project.ts";

/** A symbol's references in a small project, as `file:line`, with `?` after a possible one and the kind unless it is a call. */
export async function referencesIn(files: Files, symbol: string, options: object = {}) {
  const { references } = await project(files).json("find_references", { directory: ".", symbol, ...options });
  return references.map(
    (found: any) =>
      `${found.file}:${found.line}${found.confidence === "possible" ? "?" : ""}${found.kind === "call" ? "" : ` ${found.kind}`}`,
  );
}

/** Only the calls, resolved or possible. */
export async function callersIn(files: Files, symbol: string) {
  return (await referencesIn(files, symbol)).filter((found: string) => !found.includes(" "));
}
