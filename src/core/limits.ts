/** The stated limits. docs/limits.md lists them for users. */

const MEGABYTE = 1024 * 1024;

/** A larger file is searched and listed, but not parsed. */
export const MAX_PARSE_BYTES = 16 * MEGABYTE;

/** How long one file may keep a parser busy. */
export const MAX_PARSE_SECONDS = 20;

/** Clients give up after 60 s, so a served call answers with what it has before then. */
export const CALL_SECONDS = 50;

export const DEFAULT_MAX_OUTPUT_TOKENS = 8000;
