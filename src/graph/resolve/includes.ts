/** Which files a file includes, directly or not. A file of a kernel includes a thousand, so they go by numbers. */

import { Recent } from "#core/recent";

/** Only the sets that are in use are kept. */
const KEPT_SETS = 64;

/** Gives the paths that one file includes itself. */
type Reader = (path: string) => readonly string[];

export class Includes {
  private readonly numbers = new Map<string, number>();
  private readonly paths: string[] = [];
  private readonly direct: (readonly number[] | undefined)[] = [];
  /** By the including file: a flag for each number. */
  private reached = new Recent<string, Uint8Array>(KEPT_SETS);

  /** A file counts as including itself. */
  has(from: string, path: string, read: Reader): boolean {
    let flags = this.reached.get(from);
    if (!flags) {
      flags = this.follow(from, read);
      this.reached.set(from, flags);
    }
    return flags[this.numbers.get(path) ?? flags.length] === 1;
  }

  forget(path: string): void {
    const number = this.numbers.get(path);
    if (number !== undefined) {
      this.direct[number] = undefined;
      this.reached = new Recent(KEPT_SETS);
    }
  }

  private follow(from: string, read: Reader): Uint8Array {
    const waiting = [this.numberOf(from)];
    let flags = new Uint8Array(this.paths.length);
    for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
      if (next >= flags.length) {
        flags = grown(flags, this.paths.length * 2);
      }
      if (flags[next] === 1) {
        continue;
      }
      flags[next] = 1;
      this.direct[next] ??= read(this.paths[next] as string).map((path) => this.numberOf(path));
      for (const included of this.direct[next] as readonly number[]) {
        waiting.push(included);
      }
    }
    return flags;
  }

  private numberOf(path: string): number {
    return this.numbers.getOrInsertComputed(path, () => {
      this.direct.push(undefined);
      return this.paths.push(path) - 1;
    });
  }
}

function grown(flags: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
  const larger = new Uint8Array(length);
  larger.set(flags);
  return larger;
}
