import { expect, test } from "bun:test";
import { join } from "node:path";
import iconv from "iconv-lite";
import { classifyBytes, decodeText } from "#text/decode";
import { type Detection, detect } from "#text/detect";
import { namedFormat } from "#text/encodings";
import { localeEncoding } from "#text/locale";
import { TextStream } from "#workspace/text-stream";
import { environment } from "../files/support.ts";
import { temporaryFolder } from "../support/project.ts";

const SAMPLES = [
  ["gbk", "// 读取配置文件并返回结果"],
  ["gb18030", "// 读取配置文件并返回结果 🙂"],
  ["big5", "// 讀取設定檔並傳回結果"],
  ["shift_jis", "# 画面に表示するメッセージ"],
  ["euc-jp", "# 画面に表示するメッセージ"],
  ["euc-kr", "// 설정 파일을 읽습니다"],
  ["windows-1250", "// Příliš žluťoučký kůň úpěl"],
  ["windows-1251", "// Прочитать файл настроек"],
  ["windows-1252", "name = 'José'"],
  ["windows-1253", "// Διαβάζει το αρχείο ρυθμίσεων"],
  ["utf-8", "é🙂"],
] as const;

function streamed(bytes: Buffer, encoding?: string) {
  using stream = TextStream.open(join(temporaryFolder({ a: bytes }), "a"), encoding)!;
  return { name: stream.format.encoding.name, chunks: [...stream.chunks()] };
}

test.each(SAMPLES)("%s is found behind 600 KB of ASCII, whole or streamed", (name, line) => {
  using _ = environment({ LC_ALL: "en_US.UTF-8" });
  const text = `${"int n = 1;\n".repeat(50_000)}${line}\n`;
  const bytes = iconv.encode(text.replaceAll("\n", "\r\n"), name);
  expect((detect(bytes) as Detection).encoding.name).toBe(name);
  expect(decodeText(bytes) === text).toBe(true);
  const stream = streamed(bytes);
  expect([stream.name, stream.chunks.join("") === text]).toEqual([name, true]);
});

test.each(["utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"])("%s with a BOM streams in whole lines", (name) => {
  for (const ending of ["\r\n", "\r"]) {
    const text = "é🙂 \u0a0d\n".repeat(60_000);
    const { chunks } = streamed(iconv.encode(text.replaceAll("\n", ending), name, { addBOM: true }));
    expect(chunks.length).toBeGreaterThan(1);
    expect(chunks.every((chunk) => chunk.endsWith("\n")) && chunks.join("") === text).toBe(true);
  }
});

test("a line too long for one chunk loses no character", () => {
  const text = `a${"€".repeat(6_000_000)}`;
  const { name, chunks } = streamed(Buffer.from(text));
  expect([name, chunks.length, chunks.join("") === text]).toEqual(["utf-8", 2, true]);
});

test("one stray byte does not turn UTF-8 into a code page", () => {
  const bytes = Buffer.concat([Buffer.from("// 配置\n// 结果\n"), Buffer.from("caf\xe9\n", "latin1")]);
  expect(decodeText(bytes)).toBe("// 配置\n// 结果\ncaf\uFFFD\n");
});

test("UTF-16 with no BOM is binary until it is named", () => {
  const bytes = iconv.encode("a=1\r\n", "utf-16le");
  expect([decodeText(bytes), decodeText(bytes, "UTF_16_LE")]).toEqual([undefined, "a=1\n"]);
});

test("bytes are classified without decoding", () => {
  const kinds = ["é\r\n", "\uFEFFa", "a\0"].map((text) => classifyBytes(Buffer.from(text)));
  expect([...kinds, classifyBytes(Uint8Array.of(0xe9))]).toEqual([
    "utf-8",
    "needs decoding",
    "binary",
    "needs decoding",
  ]);
});

test("Python's spellings are known, and codecs that are no text encoding are not", () => {
  const names = ["gb2312", "Shift-JIS", "euc_kr", "cp1252", "utf_8_sig"].map(
    (name) => namedFormat(name)?.encoding.name,
  );
  expect(names).toEqual(["gbk", "shift_jis", "euc-kr", "windows-1252", "utf-8"]);
  for (const name of ["base64", "hex", "utf-7", "constructor", "nope"]) {
    expect(() => namedFormat(name)).toThrow("not supported");
  }
});

test("the locale gives its charset, or its language's Windows code page", () => {
  const locales = ["zh_CN.UTF-8", "zh_TW", "ja_JP.eucJP", "ru_RU.UTF-8", "C"];
  expect(locales.map((LANG) => localeEncoding({ LANG }).name)).toEqual([
    "gbk",
    "big5",
    "euc-jp",
    "windows-1251",
    "windows-1252",
  ]);
});
