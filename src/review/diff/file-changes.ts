/** Turns git's changed files into texts, pairs the renamed ones, and words what no line would show. */

import type { Coverage } from "#core/coverage";
import { formatSize } from "#core/wording";
import { decodeText } from "#text/decode";
import { detect } from "#text/detect";
import { describeFormat } from "#text/encodings";
import { EndingCounts } from "#text/units";
import type { ChangedFile, Content } from "#workspace/git/changes";
import { EXECUTABLE_MODE, FILE_MODE, LINK_MODE, SUBMODULE_MODE } from "#workspace/git/objects";
import type { FileChange, Version } from "./model.ts";
import { pairEqual, pairSimilar } from "./similarity.ts";

/** As for git, half of a file must stay for it to count as renamed. */
const LEAST_SIMILARITY = 0.5;
export const SHORT_ID_LENGTH = 7;
const MODE_NAMES: Readonly<Record<string, string>> = {
  [FILE_MODE]: "plain file",
  [EXECUTABLE_MODE]: "executable",
  [LINK_MODE]: "symbolic link",
  [SUBMODULE_MODE]: "submodule",
};

interface Side {
  file: string;
  content: Content;
  /** Only for a regular file that is text. */
  text: string | undefined;
}

function sideOf(file: string, content: Content | undefined): Side | undefined {
  const bytes = content?.mode === LINK_MODE ? undefined : content?.bytes;
  return content && { file, content, text: typeof bytes === "object" ? decodeText(bytes) : undefined };
}

/** `display` spells a path for the closing line that counts what was not read. */
export function fileChanges(
  changed: readonly ChangedFile[],
  coverage: Coverage,
  display: (file: string) => string,
): FileChange[] {
  const pairs = changed.map(({ file, before, after }) => ({ old: sideOf(file, before), fresh: sideOf(file, after) }));
  for (const side of pairs.flatMap(({ old, fresh }) => [old, fresh])) {
    if (typeof side?.content.bytes === "string" && side.content.mode !== SUBMODULE_MODE) {
      coverage.add(side.content.bytes, display(side.file));
    }
  }
  const origins = findRenames(
    pairs.flatMap(({ old, fresh }) => (old && !fresh ? [old] : [])),
    pairs.flatMap(({ old, fresh }) => (fresh && !old ? [fresh] : [])),
  );
  const renamed = new Set(origins.values());
  return pairs
    .filter(({ old }) => !old || !renamed.has(old))
    .map(({ old, fresh }) => describe(old ?? (fresh && origins.get(fresh)), fresh));
}

/** The old side of each new file that has one. */
function findRenames(deleted: readonly Side[], added: readonly Side[]): Map<Side, Side> {
  const contentKey = ({ content }: Side): string | undefined =>
    typeof content.bytes === "object" && content.size > 0 ? `${Bun.hash.xxHash3(content.bytes)}` : undefined;
  const nameAndContentKey = (side: Side): string | undefined =>
    contentKey(side)?.concat(" ", side.file.slice(side.file.lastIndexOf("/") + 1));
  const likeness = { textOf: (side: Side): string => side.text ?? "", least: LEAST_SIMILARITY, minLength: 1 };
  const origins = new Map<Side, Side>();
  const taken = new Set<Side>();
  const free = (sides: readonly Side[]): Side[] => sides.filter((side) => !taken.has(side));
  const take = (pairs: readonly [Side, Side][]): void => {
    for (const [old, fresh] of pairs) {
      origins.set(fresh, old);
      taken.add(old).add(fresh);
    }
  };
  take(pairEqual(deleted, added, nameAndContentKey));
  take(pairEqual(free(deleted), free(added), contentKey));
  take(pairSimilar(free(deleted), free(added), likeness));
  return origins;
}

function describe(old: Side | undefined, fresh: Side | undefined): FileChange {
  const isText = [old, fresh].every((side) => !side || side.text !== undefined);
  const versionOf = (side: Side | undefined): Version | undefined =>
    side && { file: side.file, text: isText ? (side.text ?? "") : "" };
  let status: FileChange["status"] = old ? "deleted" : "added";
  if (old && fresh) {
    status = old.file === fresh.file ? "changed" : "renamed";
  }
  const remarks = [
    fresh?.content.isConflicted && "unresolved conflict",
    old && fresh && contrast(old, fresh, ({ content }) => MODE_NAMES[content.mode] ?? content.mode),
    ...(isText ? formatRemarks(old, fresh) : [opaqueRemark(old, fresh)]),
  ];
  return {
    file: (fresh ?? old)?.file ?? "",
    status,
    before: versionOf(old),
    after: versionOf(fresh),
    isUntracked: fresh?.content.isUntracked,
    remarks: remarks.filter((remark) => typeof remark === "string"),
    symbols: [],
  };
}

/** `old -> new`, where both sides have the trait and differ in it. */
function contrast(old: Side, fresh: Side, traitOf: (side: Side) => string | undefined): string | undefined {
  const [before, after] = [traitOf(old), traitOf(fresh)];
  return before && after && before !== after ? `${before} -> ${after}` : undefined;
}

function hasSameBytes({ content: old }: Side, { content: fresh }: Side): boolean {
  const areRead = typeof old.bytes === "object" && typeof fresh.bytes === "object";
  return areRead ? Buffer.compare(old.bytes as Buffer, fresh.bytes as Buffer) === 0 : old.id === fresh.id;
}

function opaqueRemark(old: Side | undefined, fresh: Side | undefined): string | undefined {
  if (old && fresh && hasSameBytes(old, fresh)) {
    return undefined;
  }
  const summaries = [old, fresh].filter((side) => side !== undefined).map(summaryOf);
  return summaries[0] === summaries[1] ? `${summaries[0]}, other content` : summaries.join(" -> ");
}

function summaryOf({ content, text }: Side): string {
  if (content.mode === SUBMODULE_MODE) {
    return `repository at ${content.id?.slice(0, SHORT_ID_LENGTH) || "no commit"}`;
  }
  if (typeof content.bytes === "string") {
    return `${formatSize(content.size)} not read`;
  }
  if (content.mode === LINK_MODE) {
    return `link to ${JSON.stringify(content.bytes.toString())}`;
  }
  return `${text === undefined ? "binary" : "text"} ${formatSize(content.size)}`;
}

function formatRemarks(old: Side | undefined, fresh: Side | undefined): (string | undefined)[] {
  if (!old || !fresh) {
    return [];
  }
  const endsInNewline = ({ text }: Side): string | undefined =>
    text ? `${text.endsWith("\n") ? "" : "no "}final newline` : undefined;
  const remarks = [encodingOf, lineEndingOf, endsInNewline].map((traitOf) => contrast(old, fresh, traitOf));
  const isUnexplained = old.text === fresh.text && !remarks.some(Boolean) && !hasSameBytes(old, fresh);
  return isUnexplained ? ["same text in other bytes"] : remarks;
}

function encodingOf({ content }: Side): string | undefined {
  const format = typeof content.bytes === "object" ? detect(content.bytes) : "binary";
  return format === "binary" ? undefined : describeFormat(format);
}

function lineEndingOf({ content: { bytes } }: Side): string | undefined {
  const format = typeof bytes === "object" ? detect(bytes) : "binary";
  if (typeof bytes !== "object" || format === "binary") {
    return undefined;
  }
  const endings = EndingCounts.of(bytes, format.encoding);
  return endings.used.length > 1 ? "mixed line endings" : endings.used[0] && endings.describe();
}
