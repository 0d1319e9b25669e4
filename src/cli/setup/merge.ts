/** Puts the entry into a configuration's text, and proves that nothing else in it changed. */

import { errorMessage, Failure } from "#core/errors";
import type { Client } from "./clients.ts";
import { type EntryFields, entryFields, type Launch, SERVER_NAME } from "./entry.ts";
import type { ConfigFormat } from "./format.ts";
import { JSON_FORMAT } from "./json.ts";
import { TOML_FORMAT } from "./toml.ts";

type Table = Record<string, unknown>;

const FORMATS: Record<Client["format"], ConfigFormat> = { json: JSON_FORMAT, toml: TOML_FORMAT };

/** The keys by which the clients name a server that they reach over HTTP. */
const ADDRESS_KEYS = ["url", "serverUrl", "httpUrl"];

/** An empty `text` gives a whole new file. `file` is only for messages. */
export function mergeEntry(text: string, file: string, client: Client, launch: Launch): string {
  const format = FORMATS[client.format];
  try {
    const config = tableAt(format.parse(text), "its top level");
    const servers = tableAt(config[client.section], `"${client.section}"`);
    const earlier = tableAt(servers[SERVER_NAME], `"${SERVER_NAME}"`);
    if (ADDRESS_KEYS.some((key) => key in earlier)) {
      throw new Error(`its "${SERVER_NAME}" entry names an HTTP server`);
    }
    const fields = entryFields(client, launch, earlier.args);
    const path = [client.section, SERVER_NAME];
    const merged =
      SERVER_NAME in servers ? updated(format, text, path, earlier, fields) : format.addEntry(text, path, fields);
    const expected = { ...config, [client.section]: { ...servers, [SERVER_NAME]: { ...earlier, ...fields } } };
    if (!means(format, merged, expected)) {
      throw new Error("the entry cannot be merged into the way it is written");
    }
    return merged;
  } catch (error) {
    const advice = "Correct it, or run setup without --write and add the entry by hand.";
    throw new Failure("syntax", `${file} was left alone: ${errorMessage(error)}.`, advice);
  }
}

function tableAt(value: unknown, name: string): Table {
  if (value !== undefined && (typeof value !== "object" || value === null || Array.isArray(value))) {
    throw new Error(`${name} is not an object`);
  }
  return { ...value };
}

function updated(format: ConfigFormat, text: string, path: string[], earlier: Table, fields: EntryFields): string {
  return Object.entries(fields)
    .filter(([key, value]) => !Bun.deepEquals(earlier[key], value))
    .reduce((current, [key, value]) => format.setField(current, path, key, value), text);
}

function means(format: ConfigFormat, text: string, expected: Table): boolean {
  try {
    return Bun.deepEquals(format.parse(text), expected);
  } catch {
    return false;
  }
}
