import { csharp } from "./csharp/index.ts";
import { java } from "./java/index.ts";
import { kotlin } from "./kotlin/index.ts";
import type { Language } from "./language.ts";
import { php } from "./php/index.ts";
import { ruby } from "./ruby/index.ts";
import { scala } from "./scala/index.ts";

export const MANAGED_LANGUAGES: readonly Language[] = [java, kotlin, scala, csharp, php, ruby];
