/** Plans `write_file`, and the first text of any file that does not exist yet. */

import { normalizeLineEndings } from "#text/decode";
import { bodyOf } from "#text/detect";
import { changedLines, type TextEdit } from "#text/edits";
import { describeFormat, type TextFormat, UTF8 } from "#text/encodings";
import { withoutBom } from "#text/lines";
import { encodeFile, splice, type TextFile } from "#text/splice";
import { EndingCounts } from "#text/units";
import { asText } from "./load.ts";

export interface Rewritten {
  before: string;
  after: TextFile;
  edits: TextEdit[];
  summary: string;
}

/** An existing file keeps its format, unless another encoding is named, and its unchanged lines keep their bytes. */
export function rewrite(bytes: Uint8Array | undefined, content: string, named: TextFormat | undefined): Rewritten {
  const old = bytes && (asText(bytes, undefined) ?? (named && asText(bytes, named)));
  const before = old?.text ?? "";
  const added = withoutBom(content);
  const edits = changedLines(before, { start: 0, end: before.length, text: normalizeLineEndings(added) });
  const [ending] = old ? EndingCounts.of(bodyOf(old.bytes, old.format), old.format.encoding).used : [];
  const keepsFormat = old !== undefined && (named === undefined || fits(old.format, named));
  if (old && ending && keepsFormat) {
    return { before, after: splice(old, edits, ending), edits, summary: "rewritten" };
  }
  const chosen = (keepsFormat ? old?.format : named) ?? { encoding: UTF8, hasBom: false };
  const format = { ...chosen, hasBom: chosen.hasBom || (added !== content && chosen.encoding.bom !== undefined) };
  const was = old ? describeFormat(old.format) : "binary";
  const summary = bytes && !keepsFormat ? `rewritten; it was ${was}` : "rewritten";
  return { before, after: encodeFile(added, format, ending), edits, summary };
}

/** `utf-8` does not ask for a BOM to go, and `utf-16` does not ask for a byte order. */
function fits(format: TextFormat, named: TextFormat): boolean {
  return named.hasBom
    ? format.hasBom && format.encoding.unitSize === named.encoding.unitSize
    : format.encoding.name === named.encoding.name;
}
