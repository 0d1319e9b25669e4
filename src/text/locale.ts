/** The legacy code page of the user's locale, which is the last resort of detection. */

import { type Encoding, findFormat } from "./encodings.ts";

/** The ANSI code pages of Windows, by language tag. */
const CODE_PAGES: readonly [RegExp, string][] = [
  [/^zh.*\b(?:tw|hk|mo|hant)\b/, "big5"],
  [/^zh\b/, "gbk"],
  [/^ja\b/, "shift_jis"],
  [/^ko\b/, "euc-kr"],
  [/^th\b/, "windows-874"],
  [/^(?:cs|hr|hu|pl|ro|sk|sl|sq)\b/, "windows-1250"],
  [/^(?:be|bg|kk|mk|ru|sr|uk)\b/, "windows-1251"],
  [/^el\b/, "windows-1253"],
  [/^(?:az|tr)\b/, "windows-1254"],
  [/^he\b/, "windows-1255"],
  [/^(?:ar|fa|ur)\b/, "windows-1256"],
  [/^(?:et|lt|lv)\b/, "windows-1257"],
  [/^vi\b/, "windows-1258"],
];

export function localeEncoding(env: Record<string, string | undefined> = process.env): Encoding {
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG || Intl.DateTimeFormat().resolvedOptions().locale;
  const [language = "", charset] = locale.toLowerCase().replace("_", "-").split(/[.@]/);
  const stated = charset ? findFormat(charset)?.encoding : undefined;
  if (stated && !stated.bom) {
    return stated;
  }
  return { name: CODE_PAGES.find(([tag]) => tag.test(language))?.[1] ?? "windows-1252", unitSize: 1 };
}
