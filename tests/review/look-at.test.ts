import { expect, test } from "bun:test";
import { expectGolden } from "../support/golden.ts";
import { DATABASE, FORGETFUL } from "./peers.ts";
import { repository } from "./support.ts";

const PRICES =
  "def rounded(n):\n    return n\n\ndef price(item):\n    return rounded(item)\n\ndef legacy():\n    return 0\n";
const BEFORE = {
  "shop/prices.py": PRICES,
  "shop/db.py": DATABASE,
  "app.py":
    "from shop.prices import legacy, price\n\ndef run():\n    return price(1) + legacy()\n\ndef other():\n    return price(2)\n",
  "tests/test_app.py": "from app import run\n\ndef test_run():\n    assert run()\n",
};
const AFTER = {
  "shop/prices.py": "def rounded(n):\n    return n\n\ndef price(item, tax):\n    return item * tax\n",
  "shop/db.py": DATABASE + FORGETFUL,
  "app.py": BEFORE["app.py"].replace("price(2)", "price(2, 1)"),
};
const closing = (text: string) => text.slice(text.indexOf("Look at:"));

test("a diff closes with what to look at, for a subfolder and for old commits too", async () => {
  const work = repository(BEFORE);
  work.write(AFTER);
  const expected = closing(await work.diff());
  expectGolden("review/look-at.txt", expected);
  const { look_at } = await work.json("scan_diff", { directory: "shop" });
  expect(look_at.items).toContainEqual(
    expect.objectContaining({ kind: "dangling", name: "legacy", file: "../app.py" }),
  );
  work.commit();
  work.commit({ "app.py": "", "shop/db.py": "" });
  expect(closing(await work.diff({ ref: "HEAD~2..HEAD~1" }))).toBe(expected);
});

test("a move whose importers follow leaves nothing dangling, and one whose importers do not is reported", async () => {
  const work = repository(BEFORE);
  work.git("mv", "shop/prices.py", "shop/costs.py");
  expect(await work.diff()).toContain("price is gone but still used: app.py:1");
  work.write({ "app.py": BEFORE["app.py"].replace("prices", "costs") });
  expect(await work.diff()).not.toContain("gone");
});

test("a new signature names the places that pass the function on", async () => {
  const work = repository({
    "report.ts": "export function report(error: unknown) {}\n",
    "load.ts": 'import { report } from "./report";\nfetch("x").catch(report);\n',
  });
  work.write({ "report.ts": "export function report(error: unknown, source: string) {}\n" });
  expect(await work.diff()).toEndWith("report has untouched callers: load.ts:2");
});
