import type { Tool } from "../tool.ts";

export const searchTools: readonly Tool[] = [];
