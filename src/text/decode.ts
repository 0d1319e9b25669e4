/** The one place where a user's bytes become text. */

export function normalizeLineEndings(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** The file's text with no BOM and only LF line endings, or nothing for a binary file. */
export function decodeText(bytes: Uint8Array): string | undefined {
  return bytes.subarray(0, 8192).includes(0) ? undefined : normalizeLineEndings(new TextDecoder().decode(bytes));
}
