import { expect, test } from "bun:test";
import { runCli } from "../support/executable.ts";
import { repository } from "./support.ts";

test("check exits with 1 for findings, 0 once they are accepted, and 2 for an error", () => {
  const { root } = repository({
    "src/a.py": "def _dead(): pass\n",
    "src/b.py": "def _used(): pass\n",
    "run.sh": "_used\n",
  });
  const { code, stdout } = runCli(`${root}/src`, ["check", "--json"]);
  expect([code, JSON.parse(stdout).findings]).toMatchObject([1, [{ file: "a.py", subject: "_dead" }]]);
  expect(runCli(`${root}/src`, ["check", "--format", "github"]).stdout).toStartWith("::error file=src/a.py,line=1,");
  expect(runCli(root, ["check", "--update-baseline"]).stdout).toBe("Accepted 1 finding in scanwright-baseline.json.\n");
  expect(runCli(root, ["check", "src"]).code).toBe(0);
  expect(runCli(root, ["check", "missing"]).code).toBe(2);
});

test("diff takes a ref and a folder", () => {
  const work = repository({ "a/x.txt": "one\n", "b/y.txt": "one\n" });
  work.commit({ "a/x.txt": "two\n", "b/y.txt": "two\n" });
  expect(runCli(work.root, ["diff", "HEAD~1..HEAD", "b"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 file\nb/y.txt"),
  });
});
