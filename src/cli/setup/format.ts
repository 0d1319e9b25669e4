/** What merging needs of a configuration language. Each method throws an `Error` whose message is a clause. */

import type { EntryFields } from "./entry.ts";

export interface ConfigFormat {
  /** A text with nothing but comments gives `undefined` or an empty object. */
  parse(text: string): unknown;
  addEntry(text: string, path: readonly string[], fields: EntryFields): string;
  setField(text: string, path: readonly string[], key: string, value: string | string[]): string;
}

export function lineEnding(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** Ends the last line, if there is one. */
export function terminated(text: string): string {
  return text === "" || text.endsWith("\n") ? text : text + lineEnding(text);
}

export function commentWouldBeLost(key: string): Error {
  return new Error(`changing "${key}" would lose a comment inside it`);
}
