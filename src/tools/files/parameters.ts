/** Parameters that the file tools share. Descriptions are terse because the whole listing has a token limit. */

import { z } from "zod";

export const path = z.string().describe("Path");
/** Pass it as it is to `decodeText` or `TextStream.open`; `namedFormat` refuses an unknown one up front. */
export const encoding = z.string().optional().describe("Default auto");
export const ifVersion = z.string().optional().describe("Expected version");
export const dryRun = z.boolean().default(false).describe("Preview");
export const paths = z.array(z.string()).min(1).describe("Paths");
export const content = z.string().describe("Text");

export const transferParameters = {
  source: z.string().describe("From"),
  destination: z.string().describe("Whole new path"),
  overwrite: z.boolean().default(false).describe("Replace existing"),
};
