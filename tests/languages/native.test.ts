import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { prepare } from "#languages/c/prepare";
import { languageOf } from "#languages/registry";
import { openMacroBlocks } from "#languages/rust/macro-blocks";
import { factsOf, fixture, rangesOf } from "../support/facts.ts";
import { describeFacts } from "../support/facts-text.ts";
import { expectGolden } from "../support/golden.ts";

const SAMPLES = ["sample.rs", "sample.c", "sample.cpp", "sample.zig", "sample.swift"];

/** The text of each symbol's range, in a file that must parse cleanly. */
async function textsOf(path: string, text: string) {
  const { symbols, problems } = await factsOf(path, text);
  expect(problems).toEqual([]);
  return Object.fromEntries(symbols.map(({ name, start, end }) => [name, text.slice(start, end)]));
}

async function namesOf(path: string, text: string) {
  return Object.keys(await textsOf(path, text)).join(" ");
}

describe.each(SAMPLES)("%s", (name) => {
  test("has its golden outline", async () => {
    expectGolden(`languages/${name}.txt`, describeFacts(await factsOf(name, fixture(name))));
  });

  test("keeps its ranges inside the text wherever a piece is cut out", async () => {
    const whole = fixture(name);
    const cut = fc.asyncProperty(fc.nat(whole.length), fc.nat(whole.length), async (from, length) => {
      const text = whole.slice(0, from) + whole.slice(from + length);
      const { symbols } = await factsOf(name, text);
      expect(symbols.filter(({ start, end }) => start > end || end > text.length)).toEqual([]);
    });
    await fc.assert(cut, { seed: 1, numRuns: 60 });
  });

  test("has no symbols when empty", async () => {
    expect(await namesOf(name, "")).toBe("");
  });
});

describe("C and C++", () => {
  test("a header is C++ only when its code says so", () => {
    expect(languageOf("a.h", "/* like std::vector */\nint new;\n")?.id).toBe("c");
    expect(languageOf("A.H", "namespace kit {}\n")?.id).toBe("cpp");
  });

  test.each([
    ["a.c", "API int CALL open_all(void) NOTHROW;", "open_all"],
    ["a.c", "PyAPI_FUNC(Object *)\nmake(void);", "make"],
    ["a.c", "extern int deflate OF((stream s, int flush));", "deflate"],
    ["a.c", "typedef void (WINAPI *handler)(int);", "handler"],
    ["a.c", "struct __packed frame { __u8 kind; } __aligned(4);", "frame kind"],
    ["a.c", "SYSCALL_DEFINE1(close, unsigned int, fd)\n{\n}", "close"],
    ["a.c", "int make(char *template) { return va_arg(list, const char *)[0]; }", "make"],
    ["a.c", "#define LOG(format, args...) print(format, ##args)", "LOG"],
    ["a.h", '#ifdef __cplusplus\nextern "C" {\n#endif\nvoid f(void);\n#ifdef __cplusplus\n}\n#endif\n', "f"],
    ["a.c", "#if A\nvoid f(void) {}\n#else\nvoid g(void) {}\n#endif\n", "f g"],
    ["a.cc", "class API Gear FINAL : public Part { Q_OBJECT\n signals:\n void spun(); };", "Gear spun"],
    ["a.cc", "constexpr Big::operator char32_t() const { return operator*(); }", "operator char32_t"],
    ["a.cc", "template <class T> requires Small<T> && (N < 3)\nvoid put(T C::*member, T* = nullptr) {}", "put"],
    ["a.cc", "struct A { A() : call(&T::operator()) {} void run(); };", "A run"],
    ["a.c", "struct A { int bits : 1 GUARDED_BY(*lock()); };\nKIT_EXPORT_END\nKIT_END\n", "A bits"],
    ["a.cc", "struct A { enum : unsigned { kOne }; unsigned : 4; using B::operator=; };", "A kOne"],
    ["a.c", "int f(int a) { return (__force u32)a + (u16 __force)a + (typeof(a))a; }", "f"],
    ["a.c", "int f(void) { return offsetof(struct a, b.c[1]) + offsetof(typeof(*p), d); }", "f"],
    ["a.c", "struct ops all = {\n  POWER_OPS(down, up)\n  .idle = idle,\n};", "all"],
    ["a.c", "int keys[] = { ENTRY(A) = 1, ENTRY(B) = 2 };", "keys"],
    ["a.c", "void f(void) { select(MODE(8N1), SIZE(4K), 10_BASE); }", "f"],
    ["a.c", "void f(void) { goto *targets[next]; }", "f"],
    ["a.c", "void f(void) { DECLARE_BITMAP(seen, 8) = { 0 }; }", "f"],
    ["a.c", "void f(void) { tree_walk(node, root) { visit(node); } }", "f"],
    ["a.c", "struct class *make(void);", "make"],
    ["a.c", 'BOARD_START(ONE, "One")\n  .init = start,\n  .size = 4,\nBOARD_END\nvoid f(void);\n', "f"],
  ])("%s: %j", async (path, text, names) => {
    expect(await namesOf(path, text)).toBe(names);
  });

  test("a range takes in export macros and the semicolon, but no macro that stands on its own", async () => {
    const texts = await textsOf("a.cc", "DEFINE_LOCK(a)\nKIT_API\nint f();\n__extension__\nhash(b)\nstruct S {} ;\n");
    expect(texts).toEqual({ f: "KIT_API\nint f();", S: "struct S {} ;" });
  });

  test("a macro's range leaves out the comment after it", async () => {
    expect(await textsOf("a.c", "#define A 1 // one\n#define B\n")).toEqual({ A: "#define A 1", B: "#define B" });
  });

  test("a body with two heads holds the whole #if", async () => {
    const text = "#if WIDE\nint f(long n)\n#else\nint f(int n)\n#endif\n{ return n; }";
    expect(await textsOf("a.c", text)).toEqual({ f: text });
  });

  test.each(["int a\nint b;\n", "void f(void) {\n  g()\n  h();\n}\n", "void f(void) {\n  if (a {\n  }\n}\n"])(
    "a real mistake stays an error: %j",
    async (text) => {
      expect((await factsOf("a.c", text)).problems).not.toEqual([]);
    },
  );

  test("an unclosed body hides no later function", async () => {
    expect(await rangesOf("a.c", "int f(void) {\n  g();\n\nint h(void) {\n  return 1;\n}\n")).toBe("f@1-2 h@4-6");
  });
});

describe("Rust", () => {
  test.each([
    ["lazy_static! { static ref NAMES: Vec<u8> = vec![]; }", "NAMES"],
    ["cfg_if! { if #[cfg(unix)] { fn a() {} } else { fn b() {} } }", "a b"],
    ["bitflags! { pub struct Mode: u32 { const READ = 1; } }", "Mode"],
    ["impl A { cfg_io! { cfg_unix! { fn a(&self) {} } } }", "A a"],
    ["fn make() { quote! { fn generated() {} } }", "make"],
    ['fn check() { assert_eq!(format!("{}", 1), "1"); }', "check"],
    ["ast! { struct Node { a => b; } }", ""],
  ])("%j", async (text, names) => {
    expect(await namesOf("a.rs", text)).toBe(names);
  });

  test("a range stays inside the macro's brackets", async () => {
    const texts = await textsOf("a.rs", "#[cfg(a)]\nthread_local!(static N: u8 = 1);\n#[cfg(b)]\nm! { fn f() {} }\n");
    expect(texts).toEqual({ N: "static N: u8 = 1", f: "fn f() {}" });
  });
});

test("rewriting keeps the length of any text", () => {
  const pieces = fc.constantFrom(
    ..."( ) { } < > ; , = * :: : ! # ' \" /* A_B f int struct fn m! operator template".split(" "),
    "\n",
    "#if A\n",
    "#else\n",
    "#endif\n",
    "#define ",
  );
  const keepsLength = fc.property(fc.array(pieces, { maxLength: 40 }), (parts) => {
    const text = `${parts.join(" ")}\n`;
    expect([prepare(text).length, openMacroBlocks(text).length]).toEqual([text.length, text.length]);
  });
  fc.assert(keepsLength, { seed: 1, numRuns: 2000 });
});

test("a Swift name in backticks is listed without them", async () => {
  const text = "enum Size { case `default` }\nfunc `get`<T>(_ size: Size = .`default`) { self.`get`(size) }\n";
  const { symbols, problems } = await factsOf("a.swift", text);
  expect(problems).toEqual([]);
  expect(symbols.map(({ name, signature = "" }) => name + signature)).toEqual([
    "Size",
    "default",
    "get<T>(_ size: Size = .`default`)",
  ]);
});

test("a bare block does not seem to belong to the if above it", async () => {
  const facts = await factsOf("a.c", "void f(void) {\n  if (a) {\n    g();\n  }\n  {\n    h();\n  }\n}\n");
  expect(describeFacts(facts)).toEndWith("| if (a)\n  |  g()\n  | {\n  |  h()");
});
