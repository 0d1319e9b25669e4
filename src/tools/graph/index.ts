import type { Tool } from "../tool.ts";
import { findReferences } from "./find-references.ts";

export const graphTools: readonly Tool[] = [findReferences];
