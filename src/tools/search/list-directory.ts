import { z } from "zod";
import { compareText, plural } from "#core/wording";
import { entryLine, renderList } from "#search/listing";
import { folderEntries } from "#workspace/folder-entries";
import { offset } from "../parameters.ts";
import { defineTool } from "../tool.ts";

export const listDirectory = defineTool({
  name: "list_directory",
  description: "One folder's entries with sizes, ignored ones too.",
  effect: "read-only",
  parameters: { path: z.string().default(".").describe("Folder"), offset },
  async run(input, context) {
    const folder = context.locate(input.path, "folder");
    const entries = await folderEntries(folder.path, context.task);
    entries.sort(
      (left, right) =>
        Number(right.kind === "folder") - Number(left.kind === "folder") || compareText(left.name, right.name),
    );
    const total = `${plural(entries.length, "entry", "entries")} in ${folder.display}`;
    return renderList({ lines: entries.map(entryLine), offset: input.offset, total }, context.budget());
  },
});
