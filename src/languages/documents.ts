import { json, jsonc } from "./json/index.ts";
import type { Language } from "./language.ts";
import { markdown } from "./markdown/index.ts";
import { toml } from "./toml/index.ts";
import { yaml } from "./yaml/index.ts";

export const DOCUMENT_LANGUAGES: readonly Language[] = [markdown, json, jsonc, yaml, toml];
