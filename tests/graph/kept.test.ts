import { expect, test } from "bun:test";
import fc from "fast-check";
import { unboundedTask } from "#core/task";
import { centralities } from "#graph/centrality";
import { GraphStore } from "#graph/store";
import { coreFiles } from "#preview/core-files";
import { hotFunctions } from "#preview/hot-functions";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { diskSource } from "../support/source.ts";

async function answersOf(store: GraphStore, root: string) {
  const { graph } = await store.whole(await diskSource(root), unboundedTask());
  return {
    edges: graph.units.flatMap((unit) =>
      graph
        .edgesIn(unit)
        .map(
          ({ line, target, isResolved }) =>
            `${unit.file}:${line} ${isResolved} ${target.unit.file}:${target.qualifiedName}`,
        ),
    ),
    hot: hotFunctions(graph, 10).map(({ definition, calls, files }) => [definition.qualifiedName, calls, files]),
    core: coreFiles(graph, 10),
    ranks: [...graph.index(centralities)].map(([unit, centrality]) => [unit.file, centrality]),
  };
}

const table = (name: string) => Array.from({ length: 120 }, (_, n) => `#define ${name}_${n}(x) (x)\n`).join("");

const VERSIONS: Record<string, string[]> = {
  "base.py": ["def load(): pass\ndef save(): load()\n", "def save(): pass\ndef load(): save()\n", "def load(): pass\n"],
  "face.py": ["from base import load\n", "from base import save as load\n", "def load(): pass\n"],
  "app.py": ["from face import load\ndef run():\n  load()\n  load()\n", "import base\ndef run(): base.save()\n"],
  "x86.h": ["static int flush(void) { return 1; }\n", "\nstatic int flush(void) { return 1; }\n"],
  "arm.h": ["static int flush(void) { return 2; }\n", ""],
  "arch.h": ['#include "x86.h"\n', '#include "arm.h"\n', ""],
  "regs.h": [table("REG"), table("PIN"), "#define REG_7(x) (x)\n"],
  "main.c": ['#include "arch.h"\n#include "regs.h"\nint main(void) {\n  flush();\n  return REG_7(1);\n}\n'],
};

function firstVersions() {
  return temporaryFolder(Object.fromEntries(Object.entries(VERSIONS).map(([name, texts]) => [name, texts[0]!])));
}

test("a macro is found in a table of macros", async () => {
  const { edges } = await answersOf(new GraphStore({}), firstVersions());
  expect(edges).toContain("main.c:5 true regs.h:REG_7");
});

test("an edit to an include in between leads a call to the other header", async () => {
  const root = firstVersions();
  const store = new GraphStore({});
  expect((await answersOf(store, root)).edges).toContain("main.c:4 true x86.h:flush");
  writeFiles(root, { "arch.h": '#include "arm.h"\n' });
  const { edges } = await answersOf(store, root);
  expect(edges.filter((edge) => edge.startsWith("main.c:4"))).toEqual(["main.c:4 true arm.h:flush"]);
});

test("after any edits, a kept graph has the edges and rankings of a fresh one", async () => {
  const edit = fc.tuple(fc.constantFrom(...Object.keys(VERSIONS)), fc.nat(5));
  const property = fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 6 }), async (edits) => {
    const root = firstVersions();
    const store = new GraphStore({});
    await answersOf(store, root);
    for (const [name, choice] of edits) {
      const texts = VERSIONS[name]!;
      writeFiles(root, { [name]: texts[choice % texts.length]! });
      expect(await answersOf(store, root)).toEqual(await answersOf(new GraphStore({}), root));
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 25 });
});
