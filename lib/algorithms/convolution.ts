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
import { mulMod } from "../host/numbers.ts";
import { checkBetween, checkWhole } from "../kit/_checks.ts";
import { convolveCyclic, rootOfUnity } from "./_ntt.ts";
import { residue } from "./_residue.ts";
import { invMod } from "./math.ts";

const MAX_LENGTH = 1 << 24;
/** With a factor this short, the plain double loop is quicker. */
const SHORT_LENGTH = 24;
/** Primes with roots of unity of order 2^24. Their product, above 2^85, exceeds 2^23 × (2^31)². */
const FIRST_PRIME = 167772161;
const SECOND_PRIME = 469762049;
const THIRD_PRIME = 754974721;

/** The convolution modulo any number below 2^31. A prime such as 998244353 takes a third of the time of the others. */
export function convolution(a: ArrayLike<number>, b: ArrayLike<number>, modulus: number = 998244353): Int32Array {
  checkBetween("the modulus", modulus, 1, 0x7fffffff);
  if (a.length === 0 || b.length === 0) return new Int32Array(0);
  const length = resultLength(a.length, b.length);
  if (Math.min(a.length, b.length) <= SHORT_LENGTH) {
    return byDefinition(residues(a, a.length, modulus), residues(b, b.length, modulus), modulus);
  }
  if (rootOfUnity(transformSize(length), modulus) !== 0) return byTransform(a, b, modulus);

  const [low, middle, high] = mixedRadix(residues(a, a.length, modulus), residues(b, b.length, modulus));
  const middleUnit = FIRST_PRIME % modulus;
  const highUnit = mulMod(FIRST_PRIME, SECOND_PRIME, modulus);
  for (let i = 0; i < length; i++) {
    low[i] = (low[i] + mulMod(middle[i], middleUnit, modulus) + mulMod(high[i], highUnit, modulus)) % modulus;
  }
  return low;
}

/** The exact convolution. Requires that its items are within ±2^53, and each `a[i] × b[j]` within ±2^61. */
export function convolutionLl(a: ArrayLike<number>, b: ArrayLike<number>): number[] {
  const result: number[] = [];
  if (a.length === 0 || b.length === 0) return result;
  const length = resultLength(a.length, b.length);
  const product = largestMagnitude(a) * largestMagnitude(b);
  if (product > 2 ** 61) throw new RangeError(`two items have a product of about ${product}, expected at most 2^61`);
  const [low, middle, high] = mixedRadix(a, b);
  for (let i = 0; i < length; i++) {
    // A negative item is read from the complements of the digits, so that no step passes its magnitude.
    const item = 2 * high[i] < THIRD_PRIME
      ? fromDigits(low[i], middle[i], high[i])
      : -1 - fromDigits(FIRST_PRIME - 1 - low[i], SECOND_PRIME - 1 - middle[i], THIRD_PRIME - 1 - high[i]);
    if (!Number.isSafeInteger(item)) throw new RangeError(`item ${i} of the convolution passes ±2^53`);
    result.push(item);
  }
  return result;
}

function resultLength(first: number, second: number): number {
  checkBetween("the length of the convolution", first + second - 1, 1, MAX_LENGTH);
  return first + second - 1;
}

function transformSize(length: number): number {
  return 2 << (31 - Math.clz32(Math.max(1, length - 1)));
}

function largestMagnitude(items: ArrayLike<number>): number {
  let largest = 0;
  for (let i = 0; i < items.length; i++) largest = Math.max(largest, Math.abs(items[i]));
  return largest;
}

/** The items reduced, and padded with zeros to `size`. */
function residues(items: ArrayLike<number>, size: number, modulus: number): Int32Array {
  const result = new Int32Array(size);
  for (let i = 0; i < items.length; i++) {
    checkWhole("an item", items[i]);
    result[i] = residue(items[i], modulus);
  }
  return result;
}

function byDefinition(a: Int32Array, b: Int32Array, modulus: number): Int32Array {
  const result = new Int32Array(a.length + b.length - 1);
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < b.length; j++) {
      const sum = (result[i + j] - modulus + mulMod(a[i], b[j], modulus)) | 0;
      result[i + j] = sum + ((sum >> 31) & modulus);
    }
  }
  return result;
}

function byTransform(a: ArrayLike<number>, b: ArrayLike<number>, modulus: number): Int32Array {
  const length = a.length + b.length - 1;
  const size = transformSize(length);
  const result = residues(a, size, modulus);
  convolveCyclic(result, residues(b, size, modulus), rootOfUnity(size, modulus), modulus);
  return result.slice(0, length);
}

/** The convolution modulo the product of the three primes, as the digits of {@linkcode fromDigits}: Garner's method. */
function mixedRadix(a: ArrayLike<number>, b: ArrayLike<number>): [Int32Array, Int32Array, Int32Array] {
  const low = byTransform(a, b, FIRST_PRIME);
  const middle = byTransform(a, b, SECOND_PRIME);
  const high = byTransform(a, b, THIRD_PRIME);
  const firstInSecond = invMod(FIRST_PRIME, SECOND_PRIME);
  const firstInThird = invMod(FIRST_PRIME, THIRD_PRIME);
  const secondInThird = invMod(SECOND_PRIME, THIRD_PRIME);
  for (let i = 0; i < low.length; i++) {
    middle[i] = mulMod(middle[i] - low[i] + SECOND_PRIME, firstInSecond, SECOND_PRIME);
    const rest = mulMod(high[i] - low[i] + THIRD_PRIME, firstInThird, THIRD_PRIME);
    high[i] = mulMod(rest - middle[i] + THIRD_PRIME, secondInThird, THIRD_PRIME);
  }
  return [low, middle, high];
}

function fromDigits(low: number, middle: number, high: number): number {
  // From a high digit of 1 up the number is past 2^53, and any such number will do.
  return low + FIRST_PRIME * (middle + SECOND_PRIME * Math.min(high, 1));
}
