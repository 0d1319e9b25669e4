/** What a walk needs to know about a git repository, read from its files. Git is never run. */

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { bisect } from "#core/bisect";
import { expandHome, GitConfig, readGitFile, userGitFolder } from "./git-config.ts";
import { readTrackedPaths } from "./git-index.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import { byteString, foldCase } from "./wildcard.ts";

const SHA1_BYTES = 20;
const SHA256_BYTES = 32;

export class Repository {
  /** The folder that holds `.git`. */
  readonly top: string;
  readonly ignoresCase: boolean;
  /** `info/exclude` over the user's own excludes file. */
  readonly rules: IgnoreRules | undefined;
  private readonly gitFolder: string;
  private readonly config: GitConfig;
  private tracked: string[] | undefined;

  private constructor(top: string, gitFolder: string) {
    const commonFolder = resolve(gitFolder, readGitFile(join(gitFolder, "commondir")).trim());
    this.top = top;
    this.gitFolder = gitFolder;
    this.config = new GitConfig(gitFolder, commonFolder);
    this.ignoresCase = this.config.isOn("core.ignorecase");
    const origin = { depth: 0, ignoresCase: this.ignoresCase, outer: undefined };
    const excludesFile = this.config.get("core.excludesfile") ?? join(userGitFolder(), "ignore");
    const outer = IgnoreRules.read(resolve(top, expandHome(excludesFile)), origin);
    this.rules = IgnoreRules.read(join(commonFolder, "info", "exclude"), { ...origin, outer });
  }

  /** In a worktree or a submodule, `.git` is a file that names the real folder. */
  static at(folder: string): Repository | undefined {
    const dotGit = join(folder, ".git");
    if (!existsSync(dotGit)) {
      return undefined;
    }
    const named = /^gitdir: (.+)/.exec(readGitFile(dotGit))?.[1];
    const gitFolder = named === undefined ? dotGit : resolve(folder, named);
    return existsSync(join(gitFolder, "HEAD")) ? new Repository(folder, gitFolder) : undefined;
  }

  static around(folder: string): Repository | undefined {
    const parent = dirname(folder);
    return Repository.at(folder) ?? (parent === folder ? undefined : Repository.around(parent));
  }

  /** A name as this repository's rules and index spell it. */
  spell(name: string): string {
    return byteString(this.config.isOn("core.precomposeunicode") ? name.normalize() : name, this.ignoresCase);
  }

  /** Whether a file or a submodule is tracked. */
  tracks(names: readonly string[]): boolean {
    const path = names.join("/");
    return this.firstTrackedFrom(path) === path;
  }

  tracksBelow(names: readonly string[]): boolean {
    const prefix = `${names.join("/")}/`;
    return this.firstTrackedFrom(prefix)?.startsWith(prefix) ?? false;
  }

  /** Whether tracked files are absent because only a part of the repository is checked out. */
  isSparseBelow(names: readonly string[]): boolean {
    if (!this.config.isOn("core.sparsecheckout")) {
      return false;
    }
    const prefix = names.map((name) => `${name}/`).join("");
    const isAbsent = (path: string): boolean => !existsSync(join(this.top, Buffer.from(path, "latin1").toString()));
    this.tracked ??= this.readIndex();
    return this.tracked.some((path) => path.startsWith(prefix) && isAbsent(path));
  }

  /** The index is read only once something is ignored, because until then it changes nothing. */
  private firstTrackedFrom(path: string): string | undefined {
    this.tracked ??= this.readIndex();
    const { tracked } = this;
    return tracked[bisect(tracked.length, (at) => (tracked[at] as string) < path)];
  }

  private readIndex(): string[] {
    const hashBytes = this.config.get("extensions.objectformat") === "sha256" ? SHA256_BYTES : SHA1_BYTES;
    const paths = readTrackedPaths(this.gitFolder, hashBytes);
    const spelled = this.ignoresCase ? paths.map(foldCase) : paths;
    const isSorted = spelled.every((path, position) => position === 0 || (spelled[position - 1] ?? "") <= path);
    return isSorted ? spelled : spelled.sort();
  }
}
