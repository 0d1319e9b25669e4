/** Binary search. */

/** The first position up to `length` at which `isBefore` is false. It must be true of all earlier ones, and of no later. */
export function bisect(length: number, isBefore: (position: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}
