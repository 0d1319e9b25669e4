import { expect, test } from "bun:test";
import { factsOf, fixture, rangesOf } from "../support/facts.ts";
import { describeFacts } from "../support/facts-text.ts";
import { expectGolden } from "../support/golden.ts";

test.each(["sql", "css", "scss", "html", "tf"])("the outline of sample.%s", async (extension) => {
  const name = `sample.${extension}`;
  expectGolden(`languages/${name}.txt`, describeFacts(await factsOf(name, fixture(name))));
});

test.each([
  [
    "MySQL's indexes, comments and escapes",
    "# it's\nCREATE TABLE `a` (\n`id` INT COMMENT 'it\\'s',\nPRIMARY KEY (`id`),\nUNIQUE KEY `k` (`id`),\nKEY (id)\n) ENGINE=InnoDB;",
    "a@2-7 id@3-3 k@5-5",
  ],
  [
    "a delimiter that looks like a dollar quote",
    "DELIMITER $$\nCREATE DEFINER=`a`@`%` PROCEDURE p() BEGIN\nSELECT 1;\nEND$$\nDELIMITER ;\nCREATE VIEW v AS SELECT 1;",
    "p@2-4 v@6-6",
  ],
  [
    "a dump's comments that run",
    "DELIMITER ;;\n/*!50003 CREATE*/ /*!50017 DEFINER=a@b*/ /*!50003 TRIGGER t BEFORE INSERT ON a\nFOR EACH ROW SET @x = 1 */;;",
    "t@2-3",
  ],
  [
    "blocks without a delimiter",
    "CREATE PROCEDURE p() BEGIN\nIF a THEN b; END IF;\nCASE a WHEN 1 THEN b; END CASE;\nEND;\nCREATE VIEW v AS SELECT 1;",
    "p@1-4 v@5-5",
  ],
  [
    "SQLite's triggers and brackets",
    "BEGIN;\ncreate table [a b] (x, [y]);\ncreate trigger t after insert on a begin\nselect new.end;\nend;\nCOMMIT;",
    "a b@2-2 x@2-2 y@2-2 t@3-5",
  ],
  ["a backslash in a standard string", "SELECT '\\';\nCREATE TABLE a (b int);", "a@2-2 b@2-2"],
  ["an index without a name", "CREATE INDEX ON a (b);", "a@1-1"],
  [
    "a kind's word in another statement",
    "CREATE CAST (a AS b) WITH FUNCTION f(a);\nCREATE PUBLICATION p FOR TABLE t;",
    "",
  ],
  ["a comment that does not nest", "/* a /* b */\nCREATE VIEW v AS SELECT 1;", "v@2-2"],
])("SQL: %s", async (_title, text, expected) => {
  expect(await rangesOf("a.sql", text)).toBe(expected);
  expect((await factsOf("a.sql", text)).problems).toEqual([]);
});

test.each([
  ["a.sql", "CREATE TABLE a (\n  b int,\n\nCREATE VIEW v AS SELECT 1;", "a@1-2 b@2-2 v@4-4", 1],
  ["a.css", ".a {\n  color: red;\n\n.b { color: blue }\n", ".a@1-2 .b@4-4", 1],
  ["a.css", ".a { color: red }\n}\n.b { color: blue }\n", ".a@1-1 .b@3-3", 2],
  ["a.scss", ".a {\n  colo\n}\n@mixin b { color: blue }\n", ".a@1-3 b@4-4", 2],
  ["a.html", '<main>\n<p id="a">\n</main>\n<!-- open', "main@1-3 a@2-2", 4],
])("broken %s gives what it can, and says so: %j", async (path, text, expected, line) => {
  expect(await rangesOf(path, text)).toBe(expected);
  expect((await factsOf(path, text)).problems[0]?.line).toBe(line);
});

test.each([
  ["an end tag stays inside its block", "<main>\n{% block a %}\n</main>\n{% endblock %}\n</main>", "main@1-5 a@2-4"],
  ["rows end without end tags", "<TABLE>\n<tr id=a><td>1\n<tr id=b><td>2\n</TABLE>", "table@1-4 a@2-2 b@3-3"],
  ["data-id is no id", '<p data-id="a">\n<p title="x > y" id="b">', "b@2-2"],
])("HTML: %s", async (_title, text, expected) => {
  expect(await rangesOf("a.html", text)).toBe(expected);
});

test("a sheet with more errors than can be mended keeps its beginning", async () => {
  const { symbols, problems } = await factsOf("a.css", `.first {\n}\n${".a {\n  broken\n}\n".repeat(100)}`);
  expect(symbols[0]?.name).toBe(".first");
  expect(problems.at(-1)?.endLine).toBe(302);
});
