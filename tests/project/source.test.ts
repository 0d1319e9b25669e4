import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unboundedTask } from "#core/task";
import { isNamedInParent } from "#graph/declarations";
import { GraphStore } from "#graph/store";
import { languageById } from "#languages/registry";
import { ProjectLayout } from "#project/layout";
import { OverlaySource } from "#project/overlay-source";
import { type FileSource, textIn } from "#project/source";
import type { WordSearch } from "#project/words/search";
import { wordsIn } from "#text/words";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { diskSource } from "../support/source.ts";

async function search(source: FileSource, ...searches: Omit<WordSearch, "among">[]) {
  const all = searches.map((one) => ({ ...one, among: source.files }));
  return (await source.mentioning(all, unboundedTask())).files;
}

test("a search gives the same files from the text as from its index, and notices an edit", async () => {
  const root = temporaryFolder({
    "a.txt": "cart.total()",
    "b.txt": "subtotal total_x my-file",
    "c.txt": "my file größe",
    "big.txt": `${"word ".repeat(1_000_000)}\ntotal\n`,
  });
  const searches = [{ word: "total" }, { word: "my-file" }, { word: "größe" }, { word: "total", pattern: /total\(/ }];
  const expected = [["a.txt", "big.txt"], ["b.txt"], ["c.txt"], ["a.txt"]];
  const source = await diskSource(root);
  for (let round = 0; round < 3; round++) {
    expect(await search(source, ...searches)).toEqual(expected);
  }
  writeFiles(root, { "a.txt": "cart.count()" });
  expect(await search(await diskSource(root), { word: "total" })).toEqual([["big.txt"]]);
});

test("a search for a declaration passes over uses and comments, and takes one file for a namespace", async () => {
  const source = await diskSource(
    temporaryFolder({
      "A.java": "package shop.geo;\n// a small class\nclass Shape {}\n",
      "B.java": "package shop.geo;\n/**\n * Like the class Shape.\n */\nclass Round extends Shape {}\n",
      "C.java": "package shop.art;\nclass Shape {}\n",
    }),
  );
  const found = await search(
    source,
    { word: "Shape", place: "declaration" },
    { word: "Shape", place: "declaration", inside: "geo" },
    { word: "geo", place: "namespace", inside: "shop" },
  );
  expect(found).toEqual([["A.java", "C.java"], ["A.java"], ["A.java"]]);
});

test("the scan for declarations misses nothing that parsing finds", async () => {
  const fixtures = join(import.meta.dir, "../languages/fixtures");
  const files = Object.fromEntries(readdirSync(fixtures).map((name) => [name, readFileSync(join(fixtures, name))]));
  const source = await diskSource(temporaryFolder(files));
  const { graph } = await new GraphStore({}).whole(source, unboundedTask());
  const missed = graph.units.flatMap((unit) => {
    const scanned = wordsIn(unit.rules.scanDeclarations?.(textIn(source, unit.file), unit.file).names ?? "");
    const names = unit.allDefinitions().flatMap(({ symbol, parent, types }) => {
      const isShared = unit.rules.sharedScope !== "file" && (!parent || parent.symbol.type === "namespace");
      const own = isShared && isNamedInParent(symbol) && symbol.type !== "namespace" ? [symbol.name] : [];
      return [...own, ...(types?.owner !== undefined && unit.isNamed(types.owner) ? [unit.nameIn(types.owner)] : [])];
    });
    return names.filter((name) => !scanned.includes(wordsIn(name)[0]!)).map((name) => `${unit.file} ${name}`);
  });
  expect(graph.units.length).toBeGreaterThan(15);
  expect(missed).toEqual([]);
});

test("an overlay has its own files, words, facts and manifests", async () => {
  const disk = await diskSource(
    temporaryFolder({
      "tsconfig.json": "{}",
      "a.ts": "export function go() {}\n",
      "b.ts": 'import { go } from "~/a";\ngo();\n',
      "gone.ts": "go();\n",
    }),
  );
  const overlay = new OverlaySource(
    disk,
    new Map([
      ["tsconfig.json", Buffer.from('{ "compilerOptions": { "paths": { "~/*": ["./*"] } } }')],
      ["gone.ts", undefined],
      ["new.ts", Buffer.from('import { go } from "./a";\r\n')],
    ]),
  );
  const importersIn = async (source: FileSource) => {
    const { graph } = await new GraphStore({}).whole(source, unboundedTask());
    return graph.importersOf([graph.unitOf("a.ts")!]).map(({ unit }) => unit.file);
  };
  expect(await search(overlay, { word: "go" })).toEqual([["a.ts", "b.ts", "new.ts"]]);
  expect([await importersIn(disk), (await importersIn(overlay)).sort()]).toEqual([[], ["b.ts", "new.ts"]]);
});

test.each([
  ["C:\\work\\app", ["C:\\work\\go.mod", "C:\\go.mod"]],
  ["\\\\wsl.localhost\\Ubuntu\\app", ["\\\\wsl.localhost\\Ubuntu\\go.mod"]],
])("under the Windows root %s, imports resolve and manifests are sought up to the volume", (root, sought) => {
  const read: string[] = [];
  const layout = new ProjectLayout(root, ["src/a.ts", "src/b.ts"], (path) => void read.push(path));
  expect(layout.findUp(`${layout.root}/src`, "go.mod")).toBeUndefined();
  expect(read).toEqual(sought);
  const { locate } = languageById("typescript")!.resolution!;
  expect(locate!("./a", layout.pathOf("src/b.ts"), layout)).toEqual([layout.pathOf("src/a.ts")]);
});
