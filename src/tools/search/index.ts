import type { Tool } from "../tool.ts";
import { findInFile } from "./find-in-file.ts";
import { grep } from "./grep.ts";
import { listDirectory } from "./list-directory.ts";
import { searchFiles } from "./search-files.ts";
import { searchStructures } from "./search-structures.ts";

export const searchTools: readonly Tool[] = [searchStructures, grep, findInFile, searchFiles, listDirectory];
