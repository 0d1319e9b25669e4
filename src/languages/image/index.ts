/** An image's format, size and main colours, and a guess at what it shows. */

import { errorCode } from "#core/errors";
import type { ImageFacts } from "#core/model";
import type { Language } from "../language.ts";
import { samplePixels } from "./pixels.ts";

/** Decoding takes four bytes a pixel, so a larger image gives only what its header says. */
const MAX_DECODED_PIXELS = 50_000_000;
const MAX_COLOURS = 3;
const MIN_COLOUR_SHARE = 0.03;
/** Colours that agree in these bits count as one. */
const SHADE_MASK = 0xe0e0e000;
const OPAQUE_BIT = 0x80;
const MAX_ICON_SIDE = 256;
const MIN_SCREENSHOT_WIDTH = 640;
/** In a drawing, more than this share of pixels equal their neighbour. */
const FLAT_SHARE = 0.4;
const GIF = { trailer: "\0;", maxPadding: 256 };
const JPEG = { mark: 0xff, markLength: 2, startOfScan: 0xda, endOfImage: 0xd9 };

function commonestFirst(pixels: readonly number[], keyOf: (pixel: number) => number): number[][] {
  return [...Map.groupBy(pixels, keyOf).values()].sort((left, right) => right.length - left.length);
}

function dominantColours(pixels: readonly number[]): string[] {
  return commonestFirst(pixels, (pixel) => pixel & SHADE_MASK)
    .filter((shade, rank) => rank === 0 || shade.length >= pixels.length * MIN_COLOUR_SHARE)
    .slice(0, MAX_COLOURS)
    .map((shade) => commonestFirst(shade, (pixel) => pixel)[0]?.[0] ?? 0)
    .map((pixel) => `#${(pixel >>> 8).toString(16).padStart(6, "0")}`);
}

function guessContent(pixels: readonly number[], isTransparent: boolean, width: number, height: number): string {
  const flatShare = pixels.filter((pixel, index) => pixel === pixels[index - 1]).length / pixels.length;
  if (pixels.every((pixel) => pixel === pixels[0])) {
    return "plain fill";
  }
  if (width <= MAX_ICON_SIDE && (width === height || (isTransparent && height <= MAX_ICON_SIDE))) {
    return "icon";
  }
  if (isTransparent) {
    return "logo or graphic";
  }
  if (flatShare < FLAT_SHARE) {
    return "photo";
  }
  return width >= MIN_SCREENSHOT_WIDTH ? "screenshot or diagram" : "graphic";
}

/** The decoder fills in the missing part of a JPEG or a GIF, and says nothing. */
function isCutShort(format: string, bytes: Buffer): boolean {
  if (format !== "jpeg") {
    return format === "gif" && !bytes.includes(GIF.trailer, -GIF.maxPadding, "latin1");
  }
  // The segments before the picture are stepped over, since one may hold a thumbnail with its own end mark.
  let at = JPEG.markLength;
  while (at + 2 * JPEG.markLength <= bytes.length && bytes[at] === JPEG.mark && bytes[at + 1] !== JPEG.startOfScan) {
    at += bytes[at + 1] === JPEG.mark ? 1 : JPEG.markLength + bytes.readUInt16BE(at + JPEG.markLength);
  }
  return !bytes.includes(Uint8Array.of(JPEG.mark, JPEG.endOfImage), at);
}

async function describe(bytes: Uint8Array): Promise<{ image: ImageFacts; doc: string } | undefined> {
  const { format, width, height } = await new Bun.Image(bytes, { maxPixels: Number.MAX_SAFE_INTEGER }).metadata();
  if (isCutShort(format, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))) {
    return undefined;
  }
  const header = `${format.toUpperCase()} ${width}x${height}`;
  if (width * height > MAX_DECODED_PIXELS) {
    return { image: { format, width, height, colours: [] }, doc: `${header}, too large to read its colours` };
  }
  const pixels = await samplePixels(new Bun.Image(bytes));
  const opaque = pixels.filter((pixel) => pixel & OPAQUE_BIT);
  const colours = dominantColours(opaque);
  const content = guessContent(pixels, opaque.length < pixels.length, width, height);
  const doc = `${header}, likely ${content}, ${colours.length > 0 ? `colours ${colours.join(" ")}` : "transparent"}`;
  return { image: { format, width, height, colours, content }, doc };
}

export const image: Language = {
  id: "image",
  name: "Image",
  kind: "image",
  extensions: [".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp"],
  reader: {
    inspect: (bytes) =>
      describe(bytes).catch((error: unknown) => {
        if (errorCode(error)?.startsWith("ERR_IMAGE")) {
          return undefined;
        }
        throw error;
      }),
  },
};
