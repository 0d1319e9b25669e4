import { type Files, project } from "../support/project.ts";

/** A workspace whose files are committed on the branch `main`. */
export function repository(files: Files, ...initFlags: string[]) {
  const work = project(files);
  work.git("init", "-q", "-b", "main", ...initFlags);
  const commit = (more: Files = {}) => {
    work.write(more);
    work.git("add", "-A");
    work.git("commit", "-q", "--allow-empty", "-m", "Change");
  };
  commit();
  return { ...work, commit, diff: (input: object = {}) => work.ok("scan_diff", { directory: ".", ...input }) };
}
