/** Small phrases that replies share. */

export function plural(count: number, singular: string, several = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : several}`;
}

const SIZE_UNITS = ["KB", "MB", "GB", "TB"];

export function formatSize(bytes: number): string {
  let size = bytes;
  let unit = "B";
  for (const larger of SIZE_UNITS) {
    if (size < 1024) {
      break;
    }
    size /= 1024;
    unit = larger;
  }
  return `${size < 10 && unit !== "B" ? size.toFixed(1) : Math.round(size)}${unit}`;
}

export function formatPermissions(mode: number): string {
  return [..."rwxrwxrwx"].map((letter, position) => (mode & (0o400 >> position) ? letter : "-")).join("");
}

export function formatRange(startLine: number, endLine: number): string {
  return startLine === endLine ? `${startLine}` : `${startLine}-${endLine}`;
}

/** A verbatim line, as every tool prints it. */
export function numberedLine(line: number, text: string): string {
  return `${line} | ${text}`;
}

/** Shortens a text to about `length` characters and shows that it did. */
export function clip(text: string, length: number): string {
  if (text.length <= length) {
    return text;
  }
  const kept = text.slice(0, length - 3);
  return `${(kept.isWellFormed() ? kept : kept.slice(0, -1)).trimEnd()}...`;
}

/** Orders by UTF-16 units, so that no reply depends on the locale. */
export function compareText(left: string, right: string): number {
  return Number(left > right) - Number(left < right);
}
