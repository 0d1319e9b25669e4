import { c, cpp } from "./c/index.ts";
import type { Language } from "./language.ts";
import { rust } from "./rust/index.ts";
import { swift } from "./swift/index.ts";
import { zig } from "./zig/index.ts";

export const NATIVE_LANGUAGES: readonly Language[] = [rust, c, cpp, zig, swift];
