/** Converts between offsets and 1-based lines of a text that has only LF line endings. */

export class LineIndex {
  private readonly starts: number[] = [0];
  readonly text: string;

  constructor(text: string) {
    this.text = text;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
      this.starts.push(at + 1);
    }
  }

  /** A final newline ends the last line and starts no new one. */
  get count(): number {
    return this.starts.at(-1) === this.text.length ? this.starts.length - 1 : this.starts.length;
  }

  lineAt(offset: number): number {
    let low = 1;
    let high = this.starts.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.starts[middle] ?? 0) <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  startOf(line: number): number {
    return this.starts[line - 1] ?? this.text.length;
  }

  /** The offset of the line's newline, or the end of the text. */
  endOf(line: number): number {
    return (this.starts[line] ?? this.text.length + 1) - 1;
  }

  textOf(line: number): string {
    return this.text.slice(this.startOf(line), this.endOf(line));
  }
}

/** For text that a client sends, which may have been read without decoding its BOM away. */
export function withoutBom(content: string): string {
  return content.replace(/^\uFEFF/, "");
}
