import type { Tool } from "../tool.ts";

export const reviewTools: readonly Tool[] = [];
