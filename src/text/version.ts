/** The `version` of a file: a checksum of its bytes, by which an edit can tell that it is stale. */

/** It can be continued chunk by chunk. */
export function checksum(bytes: Uint8Array, earlier = 0): number {
  return Bun.hash.crc32(bytes, earlier);
}

export function versionOf(bytesOrChecksum: Uint8Array | number): string {
  const sum = typeof bytesOrChecksum === "number" ? bytesOrChecksum : checksum(bytesOrChecksum);
  return sum.toString(16).padStart(8, "0");
}
