import { expect, test } from "bun:test";
import { estimateTokens } from "#core/tokens";
import { project } from "../support/project.ts";

const SHOP = {
  "README.md": "# Shop\n\nEvery price is in cents.\n",
  "notes.xyz": "price list\n",
  "app/cart.py": `from .prices import price, tax

class Cart:
    """Holds line items."""

    @property
    def total(self) -> int:
        cents = price(self)
        return tax(cents)
`,
  "app/prices.py": "def price(cart):\n    return 100\n\ndef tax(cents):\n    return cents * 2\n",
  "a_test.py": "def test_price():\n    assert price(None)\n",
};

const names = (found: any) => found.results.map(({ name }: any) => name);

test("content hits are grouped by symbol, definitions first and tests last", async () => {
  const { ok } = project(SHOP);
  expect(await ok("search_structures", { directory: ".", content_pattern: "PRICE\\b" })).toMatchInlineSnapshot(`
    "app/prices.py
    - price @1-2
      1 | def price(cart):
    app/cart.py
    - imports @1
      1 | from .prices import price, tax
    - Cart.total @6-9
      8 | cents = price(self)
    README.md
    - Shop @1-3
      3 | Every price is in cents.
    notes.xyz
      1 | price list
    a_test.py
    - test_price @1-2
      1 | def test_price():
      2 | assert price(None)
    6 results in 5 files."
  `);
});

test("leads are the calls on matching lines, and those of a function that is found by name", async () => {
  const { ok } = project(SHOP);
  const leads = "Leads (called by the hits):\n- price app/prices.py @1-2\n- tax app/prices.py @4-5";
  expect(await ok("search_structures", { directory: ".", content_pattern: "def total" })).toEndWith(leads);
  expect(await ok("search_structures", { directory: ".", content_pattern: "cents =", pattern: "cart.py" })).toEndWith(
    leads,
  );
});

test("JSON files are relative to the directory, which may be a file", async () => {
  const { json } = project(SHOP);
  const expected = { file: "cart.py", name: "total", type: "method", start_line: 6, end_line: 9 };
  for (const directory of ["app", "app/cart.py"]) {
    const { results } = await json("search_structures", { directory, content_pattern: "cents =" });
    expect(results).toMatchObject([{ ...expected, matches: [{ line: 8, text: "        cents = price(self)" }] }]);
  }
});

test.each([
  [{ type_filter: "function" }, ["price", "tax"]],
  [{ type_filter: "Class, method" }, ["Cart", "total"]],
  [{ name_pattern: "^t" }, ["total", "tax"]],
  [{ name_pattern: "Cart.total" }, ["total"]],
  [{ name_pattern: "(?i)CART" }, ["Cart"]],
  [{ has_decorator: "^property$" }, ["total"]],
  [{ min_complexity: 4 }, ["Cart", "total"]],
  [{ content_pattern: "tax", type_filter: "class" }, ["Cart"]],
  [{ content_pattern: "return", pattern: "prices.py", name_pattern: "x" }, ["tax"]],
])("filters combine: %j", async (filters, expected) => {
  expect(names(await project(SHOP).json("search_structures", { directory: "app", ...filters }))).toEqual(expected);
});

test("show_source reads a symbol without knowing its file", async () => {
  const reply = await project(SHOP).ok("search_structures", {
    directory: ".",
    name_pattern: "^tax$",
    show_source: true,
  });
  expect(reply).toBe("app/prices.py\n- tax @4-5\n4 | def tax(cents):\n5 |     return cents * 2\n1 result in 1 file.");
});

test("a miss names the types that exist, and a bad pattern is refused", async () => {
  const { ok, refused } = project(SHOP);
  expect(await ok("search_structures", { directory: "app", type_filter: "klass" })).toContain("class, function");
  expect(await refused("search_structures", { directory: ".", name_pattern: "(" })).toContain("name_pattern");
});

test("pages fit the budget and together hold every result", async () => {
  const code = Array.from({ length: 40 }, (_, n) => `def f${n}():\n${"    use(thing)\n".repeat(n + 1)}`).join("");
  const { ok, json } = project({ "a.py": code });
  const search = { directory: ".", content_pattern: "thing", budget: 250 };
  const seen = [];
  for (let offset = 0; offset !== undefined; ) {
    const page = await json("search_structures", { ...search, offset });
    expect(estimateTokens(JSON.stringify(page))).toBeLessThanOrEqual(250);
    seen.push(...names(page));
    offset = page.next_offset;
  }
  expect(seen).toEqual(Array.from({ length: 40 }, (_, n) => `f${n}`));
  for (const more of [{}, { offset: 39, show_source: true }]) {
    const reply = await ok("search_structures", { ...search, ...more });
    expect(estimateTokens(reply)).toBeLessThanOrEqual(250);
    expect(reply).toMatch(/offset=\d+/);
  }
});

test("a change shows in the next answer, and a syntax error is counted", async () => {
  const { ok, write } = project({ "a.py": "def old(): pass\n" });
  await ok("search_structures", { directory: ".", name_pattern: "old|new" });
  write({ "a.py": "def new(): pass\ndef broken(:\n" });
  const reply = await ok("search_structures", { directory: ".", name_pattern: "old|new" });
  expect(reply).toContain("- new");
  expect(reply).toContain("1 parsed with errors (a.py)");
});
