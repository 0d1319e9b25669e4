import { expect, test } from "bun:test";
import fc from "fast-check";
import iconv from "iconv-lite";
import { applyEdits, changedLines } from "#text/edits";
import { bomOf, findFormat } from "#text/encodings";
import { splice, textFile } from "#text/splice";

const SEED = { seed: 20260801, numRuns: 300 };

/** Characters that each encoding has, and byte sequences that are invalid in it or encode back to others. */
const ENCODINGS: [string, string, number[][]][] = [
  ["utf-8", "é€🙂中", [[0xff], [0xc3, 0x20], [0xe4, 0xb8, 0x20]]],
  ["utf-8-sig", "é€🙂中", [[0xfe]]],
  ["utf-16", "é🙂中\u0a0d\u0d0a", []],
  ["utf-16be", "é🙂中\u0a0d\u0d0a", []],
  ["utf-32", "é🙂中", []],
  ["utf-32be", "é🙂中", []],
  ["gbk", "读取配置乗", [[0xff], [0x81, 0x20]]],
  ["gb18030", "读取🙂ß", [[0xff]]],
  ["big5", "許功蓋讀", [[0xa2, 0xcc], [0xff]]],
  ["shift_jis", "表示ソあｱ", [[0x87, 0x90], [0xed, 0x40], [0xfd]]],
  ["euc-jp", "表示あｱ", [[0xff]]],
  ["euc-kr", "설정똠", [[0xff]]],
  ["cp1252", "é€ß", [[0x81], [0x8d]]],
  ["cp1251", "Привет", [[0x98]]],
];

for (const [name, letters, oddities] of ENCODINGS) {
  const format = findFormat(name)!;
  const encode = (text: string) => iconv.encode(text, format.encoding.name, { addBOM: false });
  const characters = fc.constantFrom(...letters, ..."ab \\");
  /** The bytes of one character or line ending. The letter keeps a CR from pairing with an LF after it. */
  const piece = fc.oneof(
    { weight: 4, arbitrary: characters.map(encode) },
    fc.constantFrom("\n", "\r\n", "\rx").map(encode),
    fc.constantFrom(encode("z"), ...oddities.map((bytes) => Buffer.from(bytes))),
  );
  const inserted = fc.array(fc.oneof(characters, fc.constant("\n")), { maxLength: 6 }).map((parts) => parts.join(""));
  const pieces = fc.array(piece, { maxLength: 14 }).map((parts) => Buffer.concat(parts));

  test(`${name}: the bytes outside an edit survive, and the text is that of the same edit on the decoded text`, () => {
    const lengthOf = (bytes: Buffer) => textFile(bytes, { ...format, hasBom: false }).text.length;
    fc.assert(
      fc.property(pieces, pieces, pieces, inserted, (head, middle, tail, text) => {
        const kept = Buffer.concat([bomOf(format), head]);
        const file = textFile(Buffer.concat([kept, middle, tail]), format);
        const edit = { start: lengthOf(head), end: lengthOf(head) + lengthOf(middle), text };
        const bytes = Buffer.from(splice(file, changedLines(file.text, edit)).bytes);
        expect(bytes.subarray(0, kept.length)).toEqual(kept);
        expect(bytes.subarray(bytes.length - tail.length)).toEqual(tail);
        expect(textFile(bytes, format).text).toBe(applyEdits(file.text, [edit]));
      }),
      SEED,
    );
  });

  test(`${name}: new text takes the file's encoding and line ending`, () => {
    fc.assert(
      fc.property(inserted, inserted, inserted, fc.constantFrom("\n", "\r\n", "\r"), (head, old, text, ending) => {
        const saved = (plain: string) => Buffer.concat([bomOf(format), encode(plain.replaceAll("\n", ending))]);
        const file = textFile(saved(`${head}${old}\nend`), format);
        const edit = { start: head.length, end: head.length + old.length, text };
        expect(splice(file, changedLines(file.text, edit)).bytes).toEqual(saved(`${head}${text}\nend`));
      }),
      SEED,
    );
  });
}

const UTF8 = findFormat("utf-8")!;

test("invalid bytes inside the replaced text survive when the new text repeats them", () => {
  const file = textFile(Buffer.from("a=1 \xff b=1", "latin1"), UTF8);
  const { bytes } = splice(file, [{ start: 0, end: file.text.length, text: "a=22 \uFFFD b=33" }]);
  expect(Buffer.from(bytes).toString("latin1")).toBe("a=22 \xff b=33");
});

test("a CR and an LF that an edit brings together stay two line endings", () => {
  const result = splice(textFile(Buffer.from("a\rb\nc"), UTF8), [{ start: 2, end: 3, text: "" }]);
  expect(result.text).toBe("a\n\nc");
});

test("half a character is refused", () => {
  expect(() => splice(textFile(Buffer.from("🙂"), UTF8), [{ start: 0, end: 1, text: "x" }])).toThrow("character");
});
