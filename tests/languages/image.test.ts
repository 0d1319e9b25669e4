import { expect, test } from "bun:test";
import { crc32, deflateSync } from "node:zlib";
import { image } from "#languages/image/index";
import type { ImageReader } from "#languages/language";

const { inspect } = image.reader as ImageReader;

function words(...values: number[]) {
  const bytes = Buffer.alloc(values.length * 4);
  values.forEach((value, index) => {
    bytes.writeUInt32BE(value >>> 0, index * 4);
  });
  return bytes;
}

function png(width: number, height: number, pixelAt?: (x: number, y: number) => number) {
  const chunk = (type: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([words(data.length), body, words(crc32(body))]);
  };
  const row = (y: number) => [Buffer.of(0), words(...Array.from({ length: width }, (_, x) => pixelAt!(x, y)))];
  const rows = pixelAt ? Array.from({ length: height }, (_, y) => row(y)).flat() : [];
  return Buffer.concat([
    words(0x89504e47, 0x0d0a1a0a),
    chunk("IHDR", Buffer.concat([words(width, height), Buffer.of(8, 6, 0, 0, 0)])),
    chunk("IDAT", deflateSync(Buffer.concat(rows))),
    chunk("IEND", Buffer.of()),
  ]);
}

const noise = png(300, 200, (x, y) => Bun.hash.crc32(`${x} ${y}`) | 0xff);

test("colours come most common first, without the transparent ones", async () => {
  const flag = png(32, 32, (x) => (x < 6 ? 0x0000ffff : x < 18 ? 0xff0000ff : 0x00ff0000));
  expect((await inspect(flag))?.doc).toBe("PNG 32x32, likely icon, colours #ff0000 #0000ff");
});

test("flat areas tell a drawing from a photo", async () => {
  const panes = png(800, 100, (x) => (x < 200 ? 0x202020ff : 0xffffffff));
  expect((await inspect(panes))?.image.content).toBe("screenshot or diagram");
  expect((await inspect(noise))?.image.content).toBe("photo");
});

test.each(["png", "jpeg", "webp"] as const)("a whole %s is read, and half of one is damaged", async (format) => {
  const bytes = await new Bun.Image(noise)[format]().bytes();
  expect((await inspect(bytes))?.image).toMatchObject({ format, width: 300, height: 200 });
  expect(await inspect(bytes.subarray(0, bytes.length / 2))).toBeUndefined();
});

test("a GIF without its trailer is damaged", async () => {
  const dot = Buffer.from("47494638396101000100800000ff00000000002c00000000010001000002024401003b", "hex");
  expect((await inspect(dot))?.doc).toBe("GIF 1x1, likely plain fill, colours #ff0000");
  expect(await inspect(dot.subarray(0, -1))).toBeUndefined();
});

test("an empty file is damaged", async () => {
  expect(await inspect(new Uint8Array(0))).toBeUndefined();
});

test("a huge image is not decoded", async () => {
  expect((await inspect(png(60_000, 60_000)))?.doc).toBe("PNG 60000x60000, too large to read its colours");
});
