import type { Tool } from "../tool.ts";

export const graphTools: readonly Tool[] = [];
