import type { Tool } from "../tool.ts";
import { scanDiff } from "./scan-diff.ts";

export const reviewTools: readonly Tool[] = [scanDiff];
