import { expect, test } from "bun:test";
import { callersIn, referencesIn } from "../support/references.ts";

test("relative imports, re-exports and a src layout", async () => {
  const files = {
    "src/shop/__init__.py": "from .cart import total as total\nfrom . import cart\n",
    "src/shop/cart.py": "def total(): pass\n",
    "src/shop/deep/a.py": "from ..cart import total as t\nt()\n",
    "tests/test_a.py": "import shop.cart\nfrom shop import total\nshop.cart.total()\ntotal()\n",
    "other.py": "def total(): pass\ntotal()\n",
  };
  expect(await callersIn(files, "src/shop/cart.py:total")).toEqual([
    "src/shop/deep/a.py:2",
    "tests/test_a.py:3",
    "tests/test_a.py:4",
  ]);
});

const SHAPES = `class Base:
    def run(self): pass
class Child(Base):
    def run(self):
        super().run()
class Other:
    def run(self): pass
def make() -> "Child": pass
class Holder:
    def __init__(self):
        self.base = Base()
    @property
    def child(self):
        return Child()
    def go(self, unknown, others: list[Other]):
        self.base.run()
        self.child.run()
        make().run()
        unknown.run()
        for other in others:
            other.run()
        "text".run()
`;

test("a receiver's type comes from fields, properties, results and annotations", async () => {
  expect(await callersIn({ "a.py": SHAPES }, "Base.run")).toEqual(["a.py:5", "a.py:16", "a.py:19?"]);
  expect(await callersIn({ "a.py": SHAPES }, "Other.run")).toEqual(["a.py:21", "a.py:19?"]);
});

test("a call of a base's method may reach an override, but not through super", async () => {
  expect(await callersIn({ "a.py": SHAPES }, "Child.run")).toEqual(["a.py:17", "a.py:18", "a.py:16?", "a.py:19?"]);
});

test("a builtin, a parameter and a name in another language are never the project's function", async () => {
  const files = {
    "a.py":
      "class Node:\n    def super(self): pass\n    def go(self):\n        super().go()\ndef save(): pass\ndef f(save):\n    save()\n",
    "b.js": "save();\n",
  };
  expect(await referencesIn(files, "Node.super")).toEqual([]);
  expect(await referencesIn(files, "save")).toEqual([]);
});

test("constructing a subclass calls the inherited initialiser", async () => {
  expect(
    await callersIn({ "a.py": "class A:\n    def __init__(self): pass\nclass B(A): pass\nB()\n" }, "A.__init__"),
  ).toEqual(["a.py:4"]);
});

test("import cycles and inheritance cycles end", async () => {
  const files = {
    "a.py": "from b import *\nclass A(B):\n    def f(self): self.g()\nmissing()\n",
    "b.py": "from a import *\nclass B(A):\n    def g(self): self.nowhere()\n",
  };
  expect(await callersIn(files, "B.g")).toEqual(["a.py:3"]);
});

test("a package imports its own submodule by its absolute name", async () => {
  const files = {
    "shop/__init__.py": "",
    "shop/cart/__init__.py": "from shop.cart import tax\ntax.rate()\n",
    "shop/cart/tax.py": "def rate(): pass\n",
  };
  expect(await callersIn(files, "rate")).toEqual(["shop/cart/__init__.py:2"]);
});

test("isinstance gives a name its type until the name is bound again", async () => {
  const source = `class A:
    def run(self): pass
class B:
    def run(self): pass
def f(item: Exception):
    if isinstance(item, A):
        item.run()
        item = B()
        item.run()
`;
  expect(await callersIn({ "a.py": source }, "A.run")).toEqual(["a.py:7"]);
  expect(await callersIn({ "a.py": source }, "B.run")).toContain("a.py:9");
});

test("a type variable stands for its bound, or for anything", async () => {
  const source = `from typing import TypeVar
class A:
    def run(self): pass
T = TypeVar("T", bound="A")
U = TypeVar("U")
def f(bounded: T, free: U):
    bounded.run()
    free.run()
`;
  expect(await callersIn({ "a.py": source }, "A.run")).toEqual(["a.py:7", "a.py:8?"]);
});

test("a call through a base from outside the project is possible", async () => {
  const files = {
    "a.py": `import logging
from logging import Handler
class Mail(logging.StreamHandler):
    def emit(self, record): pass
def send(first: Handler, second: logging.Handler, other: logging.Logger):
    first.emit(1)
    second.emit(1)
    other.emit(1)
`,
  };
  expect(await callersIn(files, "Mail.emit")).toEqual(["a.py:6?", "a.py:7?"]);
});
