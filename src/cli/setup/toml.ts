/** Edits TOML by adding a table or replacing one value, so the rest keeps its bytes. */

import { errorMessage } from "#core/errors";
import { type ConfigFormat, commentWouldBeLost, lineEnding, terminated } from "./format.ts";

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
const STRING_OR_ARRAY = String.raw`${STRING}|\[(?:${STRING}|#.*\r?\n|[^\]"'#])*\]`;

export const TOML_FORMAT: ConfigFormat = {
  parse(text) {
    try {
      return Bun.TOML.parse(text);
    } catch (error) {
      throw new Error(`it is not valid TOML (${errorMessage(error)})`);
    }
  },

  addEntry(text, path, fields) {
    const lines = Object.entries(fields).map(([key, value]) => `${key} = ${literal(value)}`);
    const gap = text.trim() === "" ? [] : [""];
    return terminated(text) + [...gap, `[${path.join(".")}]`, ...lines, ""].join(lineEnding(text));
  },

  setField(text, path, key, value) {
    const header = new RegExp(String.raw`^[ \t]*\[${path.map(keyPattern).join(String.raw`\.`)}\].*`, "m").exec(text);
    if (!header) {
      throw new Error(`its entry is not written as a [${path.join(".")}] table`);
    }
    const start = header.index + header[0].length;
    const [body = ""] = text.slice(start).split(/^[ \t]*\[/m, 1);
    const field = new RegExp(String.raw`(?<=^${keyPattern(key)}=[ \t]*)(?:${STRING_OR_ARRAY})`, "m").exec(body);
    if (!field) {
      return `${text.slice(0, start)}${lineEnding(text)}${key} = ${literal(value)}${text.slice(start)}`;
    }
    if (field[0].replace(new RegExp(STRING, "g"), "").includes("#")) {
      throw commentWouldBeLost(key);
    }
    return text.slice(0, start + field.index) + literal(value) + text.slice(start + field.index + field[0].length);
  },
};

/** A key may be quoted, and have blanks around it. */
function keyPattern(key: string): string {
  return String.raw`[ \t]*["']?${key}["']?[ \t]*`;
}

/** TOML reads the escapes that JSON writes. */
function literal(value: string | string[]): string {
  return Array.isArray(value) ? `[${value.map(literal).join(", ")}]` : JSON.stringify(value);
}
