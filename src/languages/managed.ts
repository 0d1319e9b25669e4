import type { Language } from "./language.ts";

export const MANAGED_LANGUAGES: readonly Language[] = [];
