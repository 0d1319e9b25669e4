/** Explains the ways in which a valid pattern most often means something else than its writer thought. */

import type { PatternSpec } from "#text/pattern/pattern";

const REGEX_HINTS: readonly [RegExp, string][] = [
  [/\\\|/, String.raw`In this syntax | means "or", and \| is the bar itself.`],
  [/\\<.*\\>/, String.raw`A word boundary is \b here, and \< is the bracket itself.`],
  [/\\r(?![?*])/, "Line endings are read as LF, so no CR is ever seen; detect_encoding names a file's own."],
  [/\\[wb].*[^\0-\x7f]|[^\0-\x7f].*\\[wb]/, String.raw`\w and \b know only ASCII; \pL is any letter.`],
  [
    /\w\([\w., ]*\)(?![*+?{])|\w\[\w+\](?![*+?{])|\$\w/,
    "Brackets and $ have a meaning here; a backslash makes them text.",
  ],
];

/** Sentences for a reply that found nothing. */
export function missHints({ source, isRegex }: PatternSpec): string[] {
  if (!isRegex) {
    return /\.[*+]|\\[\w.(]|\w\|\w|^\^/.test(source)
      ? ["The pattern was read as plain text; regex=true changes that."]
      : [];
  }
  return REGEX_HINTS.filter(([sign]) => sign.test(source)).map(([, hint]) => hint);
}
