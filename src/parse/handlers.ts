/** The workers' side of the parsing jobs. */

import type { Gap } from "#core/coverage";
import { MAX_PARSE_BYTES } from "#core/limits";
import { languageOf, languageOfPath } from "#languages/registry";
import { decodeText } from "#text/decode";
import { type Handlers, handle } from "#workspace/pool/job";
import { readBytes } from "#workspace/read";
import { Collector } from "./collector.ts";
import { type ExtractOptions, Extractor } from "./extractor.ts";
import { contentKey, PARSE_FILE, PARSE_TEXT, type Parsed, type ParsedFile, type SourceText } from "./jobs.ts";
import { toPayload } from "./payload.ts";

export function parseHandlers(extractor = new Extractor()): Handlers {
  const collector = new Collector();

  const parseText = async (options: ExtractOptions, { path, text }: SourceText): Promise<Parsed> => {
    const language = languageOf(path, text);
    collector.before(text);
    return language && language.kind !== "image" ? extractor.extract(language, path, text, options) : "no outline";
  };

  const parseBytes = async (options: ExtractOptions, path: string, bytes: Uint8Array): Promise<Parsed> => {
    const language = languageOfPath(path);
    if (language && "inspect" in language.reader) {
      const found = await language.reader.inspect(bytes);
      const problems = found ? [] : [{ line: 1, endLine: 1 }];
      return { language: language.id, kind: "image", lineCount: 0, symbols: [], problems, ...found };
    }
    const text = decodeText(bytes);
    return text === undefined ? "binary" : parseText(options, { path, text });
  };

  const parseFile = async (options: ExtractOptions, path: string): Promise<ParsedFile | Gap> => {
    const bytes = readBytes(path, MAX_PARSE_BYTES);
    if (typeof bytes === "string") {
      return bytes;
    }
    const parsed = await parseBytes(options, path, bytes);
    return { key: contentKey(path, bytes), payload: toPayload(parsed) };
  };

  return { ...handle(PARSE_TEXT, parseText), ...handle(PARSE_FILE, parseFile) };
}
