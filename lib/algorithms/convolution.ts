/**
 * Products of polynomials: `c[k]` is the sum of `a[i] × b[k - i]`. Items are whole numbers within ±2^53. The result has
 * `a.length + b.length - 1` items, at most 2^24, and none if either is empty. O(n log n) in its length.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { convolution, convolutionLl } from "podium/algorithms/convolution.ts";
 *
 * assertEquals([...convolution([1, 2], [3, 4, 5])], [3, 10, 13, 10]);
 * assertEquals([...convolution([1, 2], [3, 4, 5], 7)], [3, 3, 6, 3]);
 * assertEquals(convolutionLl([1e7, -1], [1e7, 1]), [1e14, 0, -1]);
 * ```
 *
 * @module
 */
import { exact, like, minus, type Numeric, plus, times } from "./_arithmetic.ts";
import {
  FIRST_PRIME,
  mixedRadix,
  SECOND_PRIME,
  THIRD_PRIME,
  transformSize,
  truncatedProduct,
} from "./_cyclic_convolution.ts";
import { checkModulus, DEFAULT_MODULUS, residues } from "./_modular.ts";

/** The convolution modulo any number below 2^31. A prime such as 998244353 takes a third of the time of the others. */
export function convolution(a: ArrayLike<number>, b: ArrayLike<number>, modulus: number = DEFAULT_MODULUS): Int32Array {
  checkModulus(modulus);
  if (a.length === 0 || b.length === 0) return new Int32Array(0);
  const length = a.length + b.length - 1;
  return truncatedProduct(residues(a, a.length, modulus), residues(b, b.length, modulus), length, modulus);
}

/**
 * The exact convolution. Requires that each `a[i] × b[j]` is within ±2^61, and of numbers, that the items of the result
 * are within ±2^53.
 */
export function convolutionLl(a: ArrayLike<number>, b: ArrayLike<number>): number[];
export function convolutionLl(a: ArrayLike<bigint>, b: ArrayLike<bigint>): bigint[];
export function convolutionLl<T extends Numeric>(a: ArrayLike<T>, b: ArrayLike<T>): T[] {
  const result: T[] = [];
  if (a.length === 0 || b.length === 0) return result;
  const length = a.length + b.length - 1;
  const product = largestMagnitude(a) * largestMagnitude(b);
  if (product > 2 ** 61) throw new RangeError(`two items have a product of about ${product}, expected at most 2^61`);
  const [low, middle, high] = mixedRadix(a, b, transformSize(length));
  const sample = a[0];
  for (let i = 0; i < length; i++) {
    // A negative item is read from the complements of the digits, so that no step passes its magnitude.
    const item = 2 * high[i] < THIRD_PRIME ? fromDigits(sample, low[i], middle[i], high[i]) : minus(
      like(sample, -1),
      fromDigits(sample, FIRST_PRIME - 1 - low[i], SECOND_PRIME - 1 - middle[i], THIRD_PRIME - 1 - high[i]),
    );
    result.push(exact("an item of the convolution", item, "bigints"));
  }
  return result;
}

function largestMagnitude(items: ArrayLike<Numeric>): number {
  let largest = 0;
  for (let i = 0; i < items.length; i++) largest = Math.max(largest, Math.abs(Number(items[i])));
  return largest;
}

function fromDigits<T extends Numeric>(sample: T, low: number, middle: number, high: number): T {
  const upper = plus(like(sample, middle), times(like(sample, SECOND_PRIME), like(sample, high)));
  return plus(like(sample, low), times(like(sample, FIRST_PRIME), upper));
}
