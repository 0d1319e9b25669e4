import type { Language } from "./language.ts";

export const DOCUMENT_LANGUAGES: readonly Language[] = [];
