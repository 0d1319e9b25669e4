import type { Tool } from "../tool.ts";

export const structureTools: readonly Tool[] = [];
