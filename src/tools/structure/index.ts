import type { Tool } from "../tool.ts";
import { listDirectories } from "./list-directories.ts";
import { scanDirectory } from "./scan-directory.ts";
import { scanFile } from "./scan-file.ts";
import { scanFileContent } from "./scan-file-content.ts";

export const structureTools: readonly Tool[] = [scanFile, scanFileContent, scanDirectory, listDirectories];
