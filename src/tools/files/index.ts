import type { Tool } from "../tool.ts";

export const fileTools: readonly Tool[] = [];
