/** Parameters that several tools share. Descriptions are terse because the whole listing has a token limit. */

import { z } from "zod";

export const directory = z.string().describe("Folder");
export const budget = z.int().min(1).optional().describe("Max tokens");
export const offset = z.int().min(0).default(0).describe("Skip results");
export const outputFormat = z.enum(["tree", "json"]).optional().describe("Format");
export const respectGitignore = z.boolean().default(true).describe("Skip ignored");
