/** Documents, data, markup and the small scripting languages. */

import { bash } from "./bash/index.ts";
import { svelte, vue } from "./component/index.ts";
import { css, scss } from "./css/index.ts";
import { hcl } from "./hcl/index.ts";
import { html } from "./html/index.ts";
import { image } from "./image/index.ts";
import { json, jsonc } from "./json/index.ts";
import type { Language } from "./language.ts";
import { lua } from "./lua/index.ts";
import { markdown } from "./markdown/index.ts";
import { sql } from "./sql/index.ts";
import { plainText, restructuredText } from "./text/index.ts";
import { toml } from "./toml/index.ts";
import { yaml } from "./yaml/index.ts";

export const DOCUMENT_LANGUAGES: readonly Language[] = [
  bash,
  lua,
  vue,
  svelte,
  sql,
  html,
  css,
  scss,
  hcl,
  json,
  jsonc,
  yaml,
  toml,
  markdown,
  restructuredText,
  plainText,
  image,
];
