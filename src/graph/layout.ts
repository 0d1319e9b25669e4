/** The project's files and manifests, as the languages' import resolution sees them. */

import { basename, dirname } from "node:path/posix";
import type { Layout } from "#languages/resolution";
import { readText } from "#workspace/read";

const MAX_MANIFEST_BYTES = 2 * 1024 * 1024;

export class ProjectLayout implements Layout {
  readonly root: string;
  private readonly paths: ReadonlySet<string>;
  private readonly mayRead: (path: string) => boolean;
  /** Every file that was read, or missed. */
  readonly manifests = new Map<string, string | undefined>();
  private readonly remembered = new Map<string, unknown>();

  /** `files` are relative to `root`. */
  constructor(root: string, files: readonly string[], mayRead: (path: string) => boolean) {
    this.root = root.replaceAll("\\", "/").replace(/\/$/, "");
    this.paths = new Set(files.map((file) => this.pathOf(file)));
    this.mayRead = mayRead;
  }

  pathOf(file: string): string {
    return `${this.root}/${file}`;
  }

  has(path: string): boolean {
    return this.paths.has(path);
  }

  hasFolder(path: string): boolean {
    return this.remember("folders", () => {
      const folders = new Set<string>();
      for (const start of this.byFolder().keys()) {
        for (let folder = start; folder.length >= this.root.length && !folders.has(folder); folder = dirname(folder)) {
          folders.add(folder);
        }
      }
      return folders;
    }).has(path);
  }

  filesIn(folder: string): readonly string[] {
    return this.byFolder().get(folder) ?? [];
  }

  filesNamed(name: string): readonly string[] {
    return this.remember("by name", () => Map.groupBy(this.paths, (path) => basename(path))).get(name) ?? [];
  }

  read(path: string): string | undefined {
    return this.manifests.getOrInsertComputed(path, () => this.readAfresh(path));
  }

  findUp(folder: string, name: string): string | undefined {
    return this.remember(`nearest ${name} ${folder}`, () => {
      const path = `${folder === "/" ? "" : folder}/${name}`;
      const isInside = `${folder}/`.startsWith(`${this.root}/`);
      if (isInside ? this.has(path) : this.read(path) !== undefined) {
        return path;
      }
      return dirname(folder) === folder ? undefined : this.findUp(dirname(folder), name);
    });
  }

  remember<Kept>(key: string, compute: () => Kept): Kept {
    return (this.remembered.get(key) ?? this.remembered.getOrInsertComputed(key, compute)) as Kept;
  }

  /** Whether the same files exist, and every manifest that was read, or missed, is as it was. */
  isCurrent(files: readonly string[]): boolean {
    const hasSameFiles = files.length === this.paths.size && files.every((file) => this.paths.has(this.pathOf(file)));
    return hasSameFiles && [...this.manifests].every(([path, text]) => this.readAfresh(path) === text);
  }

  private byFolder(): Map<string, string[]> {
    return this.remember("by folder", () => Map.groupBy(this.paths, (path) => path.slice(0, path.lastIndexOf("/"))));
  }

  private readAfresh(path: string): string | undefined {
    return this.mayRead(path) ? readText(path, MAX_MANIFEST_BYTES) : undefined;
  }
}
