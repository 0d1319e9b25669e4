import type { Tool } from "../tool.ts";
import { findDivergence } from "./find-divergence.ts";
import { scanDiff } from "./scan-diff.ts";

export const reviewTools: readonly Tool[] = [scanDiff, findDivergence];
