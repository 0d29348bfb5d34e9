/**
 * The preconditions that the structures share. Each also refuses a fraction, such as `(low + high) / 2`.
 *
 * @module
 */

/** Throws. Kept apart so that the checks stay small enough to inline. */
function refuse(name: string, value: number, low: number, high: number): never {
  const allowed = low <= high ? `expected a whole number from ${low} to ${high}` : "but there is none";
  throw new RangeError(`${name} is ${value}, ${allowed}`);
}

/** Requires a whole number from `low` to `high`, both included. */
export function checkBetween(name: string, value: number, low: number, high: number): void {
  if (!(Number.isInteger(value) && value >= low && value <= high)) refuse(name, value, low, high);
}

/** Requires a whole number that a double holds exactly, of at least `low`. */
export function checkWhole(name: string, value: number, low: number = -Number.MAX_SAFE_INTEGER): void {
  checkBetween(name, value, low, Number.MAX_SAFE_INTEGER);
}

/** Requires a number of items that 32-bit indexes can cover, even when doubled. */
export function checkSize(size: number): void {
  checkBetween("the size", size, 0, 0x3fffffff);
}

/** Requires `0 ≤ index < length`. */
export function checkIndex(index: number, length: number): void {
  if ((index | 0) !== index || index < 0 || index >= length) refuse("the index", index, 0, length - 1);
}

/** Requires `0 ≤ vertex < count`. */
export function checkVertex(vertex: number, count: number): void {
  if ((vertex | 0) !== vertex || vertex < 0 || vertex >= count) refuse("the vertex", vertex, 0, count - 1);
}

/** Requires `0 ≤ left ≤ right ≤ length`. */
export function checkRange(left: number, right: number, length: number): void {
  if ((left | 0) !== left || left < 0 || left > length) refuse("the left end", left, 0, length);
  if ((right | 0) !== right || right < left || right > length) refuse("the right end", right, left, length);
}

/** The index that `at` means: a negative one counts from the end. Requires `-length ≤ index < length`. */
export function indexFromEither(index: number, length: number): number {
  if ((index | 0) !== index || index < -length || index >= length) refuse("the index", index, 0 - length, length - 1);
  return index < 0 ? index + length : index;
}
