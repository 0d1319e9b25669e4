/** Small steps that the scanners share. */

/** `pattern` is sticky to match at `at`, or global to search from there. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The offset after what a sticky pattern matches at `at`, or `at` itself. */
export function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** The offset of the next newline, or the end of the text. */
export function endOfLine(text: string, from: number): number {
  const at = text.indexOf("\n", from);
  return at < 0 ? text.length : at;
}

export function squeeze(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
