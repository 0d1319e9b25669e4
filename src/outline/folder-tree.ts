/** Arranges files into folders, and weighs each entry by how much it says about the project. */

import type { FileKind } from "#core/model";
import { isGeneratedPath, isTestPath } from "#core/roles";
import { type FileInfo, factsIn } from "./file-info.ts";
import type { Mode } from "./saliency.ts";

const KIND_WEIGHTS: Record<FileKind, number> = { code: 1, markup: 0.3, prose: 0.3, data: 0.15, image: 0.01 };
const UNKNOWN_WEIGHT = 0.01;
const TEST_WEIGHT = 0.25;
const GENERATED_WEIGHT = 0.05;
const COMMIT_WEIGHTS: Record<Mode, number> = { balanced: 0.3, active: 5 };

export interface FileEntry {
  /** `file` is relative to the scanned folder. */
  info: FileInfo;
  parent: FolderEntry;
  weight: number;
}

export interface FolderEntry {
  /** Relative to the scanned folder, which itself is the empty string. */
  path: string;
  parent: FolderEntry | undefined;
  files: FileEntry[];
  folders: FolderEntry[];
  /** These count everything below the folder. */
  fileCount: number;
  size: number;
  weight: number;
}

function weightOf(info: FileInfo, mode: Mode): number {
  const facts = factsIn(info);
  const kind = facts ? KIND_WEIGHTS[facts.kind] : UNKNOWN_WEIGHT;
  const test = isTestPath(info.file) ? TEST_WEIGHT : 1;
  const generated = facts?.isGenerated || isGeneratedPath(info.file) ? GENERATED_WEIGHT : 1;
  const activity = 1 + COMMIT_WEIGHTS[mode] * Math.log1p(info.commits ?? 0);
  return Math.sqrt(info.size + 1) * kind * test * generated * activity;
}

export function buildFolderTree(files: readonly FileInfo[], mode: Mode): FolderEntry {
  const folders = new Map<string, FolderEntry>();
  const parentOf = (path: string): FolderEntry => folderAt(path.slice(0, Math.max(0, path.lastIndexOf("/"))));
  const folderAt = (path: string): FolderEntry => {
    let folder = folders.get(path);
    if (!folder) {
      const parent = path === "" ? undefined : parentOf(path);
      folder = { path, parent, files: [], folders: [], fileCount: 0, size: 0, weight: 0 };
      parent?.folders.push(folder);
      folders.set(path, folder);
    }
    return folder;
  };
  for (const info of files) {
    const entry = { info, parent: parentOf(info.file), weight: weightOf(info, mode) };
    entry.parent.files.push(entry);
    for (let folder: FolderEntry | undefined = entry.parent; folder; folder = folder.parent) {
      folder.fileCount++;
      folder.size += info.size;
      folder.weight += entry.weight;
    }
  }
  return folderAt("");
}
