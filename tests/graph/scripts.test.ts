import { describe, expect, test } from "bun:test";
import { callersIn, referencesIn } from "../support/references.ts";

describe("Bash", () => {
  const files = {
    "lib/log.sh": "log() { echo; }\n",
    "lib/all.sh": '. "$(dirname "$0")/log.sh"\n',
    "bin/run.sh": 'source "$ROOT/lib/all.sh"\nclean() { log a; }\nx=$(log b)\ntrap clean EXIT\n',
    "bin/own.sh": "log() { :; }\nlog c\n",
  };

  test("a function is seen through `source`, and a namesake is not confused with it", async () => {
    expect(await callersIn(files, "lib/log.sh:log")).toEqual(["bin/run.sh:2", "bin/run.sh:3"]);
  });

  test("a trap uses its handler", async () => {
    expect(await referencesIn(files, "clean")).toEqual(["bin/run.sh:4 use"]);
  });
});

describe("Lua", () => {
  const files = {
    "lua/shop/cart.lua": `local Cart = {}
function Cart.new() return setmetatable({}, { __index = Cart }) end
function Cart:total() return self:count() end
Cart.count = function(self) return 0 end
return Cart`,
    "lua/shop/init.lua": "local function round() end\nreturn { round = round, floor = function() end }",
    "lua/other.lua": "local Cart = {}\nfunction Cart.new() end\nreturn Cart",
    "globals.lua": "function shout() end",
    "main.lua": `local Basket = require("shop.cart")
local shop = require "shop"
require "globals"
local basket = Basket.new()
basket:total()
shop.round(shop.floor())
shout()
require("other").new()
local function shadow(shout) shout() end`,
  };

  test.each([
    ["lua/shop/cart.lua:Cart.new", ["main.lua:4"]],
    ["lua/other.lua:Cart.new", ["main.lua:8"]],
    ["total", ["main.lua:5"]],
    ["count", ["lua/shop/cart.lua:3"]],
    ["round", ["main.lua:6", "lua/shop/init.lua:2 use"]],
    ["floor", ["main.lua:6"]],
    ["shout", ["main.lua:7"]],
  ])("references to %s", async (symbol, expected) => {
    expect(await referencesIn(files, symbol)).toEqual(expected);
  });
});

test("a component's script calls into TypeScript", async () => {
  const script = '<script lang="ts">\nimport { price } from "./price";\nprice();\n</script>';
  const files = { "price.ts": "export function price() {}", "A.vue": script, "B.svelte": script };
  expect(await callersIn(files, "price")).toEqual(["A.vue:3", "B.svelte:3"]);
});
