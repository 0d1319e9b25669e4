import type { Language } from "./language.ts";

export const NATIVE_LANGUAGES: readonly Language[] = [];
