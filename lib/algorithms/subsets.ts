/**
 * Transforms and convolutions of arrays that are indexed by the subsets of n things, as bit masks. The length is 2^n.
 *
 * A transform works in place, with O(n 2^n) calls of your function, which is associative and commutative for a zeta
 * transform, and undoes that for a Möbius transform. A convolution takes whole numbers within ±2^53, and a modulus below
 * 2^31. Its item `k` is the sum of `a[i] × b[j]` over the `i` and `j` that give `k`. It is O(n 2^n), unless it says
 * otherwise.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { subsetConvolution, subsetMobius, subsetZeta, xorConvolution } from "podium/algorithms/subsets.ts";
 *
 * const values = [1, 2, 3, 4];
 * subsetZeta(values, (a, b) => a + b);
 * assertEquals(values, [1, 3, 4, 10]);
 * subsetMobius(values, (a, b) => a - b);
 * assertEquals([...xorConvolution(values, [0, 1, 0, 0])], [2, 1, 4, 3]);
 * assertEquals([...subsetConvolution(values, [0, 1, 0, 0])], [0, 1, 0, 3]);
 * ```
 *
 * @module
 */
import { countOnes } from "../host/numbers.ts";
import { addMod, checkModulus, DEFAULT_MODULUS, dotMod, multiplyEach, residues, scaleAll, subMod } from "./_modular.ts";
import { inverse } from "./_number_theory.ts";

type Table<T> = { [mask: number]: T; readonly length: number };

/** Makes each item the sum of those of its subsets. */
export function subsetZeta<T>(values: Table<T>, add: (a: T, b: T) => T): void {
  eachPair(values.length, (without, including) => values[including] = add(values[including], values[without]));
}

/** Makes each item the sum of those of its supersets. */
export function supersetZeta<T>(values: Table<T>, add: (a: T, b: T) => T): void {
  eachPair(values.length, (without, including) => values[without] = add(values[without], values[including]));
}

/** Undoes {@linkcode subsetZeta}. */
export function subsetMobius<T>(values: Table<T>, subtract: (a: T, b: T) => T): void {
  subsetZeta(values, subtract);
}

/** Undoes {@linkcode supersetZeta}. */
export function supersetMobius<T>(values: Table<T>, subtract: (a: T, b: T) => T): void {
  supersetZeta(values, subtract);
}

/** The convolution over `i | j`. */
export function orConvolution(
  a: ArrayLike<number>,
  b: ArrayLike<number>,
  modulus: number = DEFAULT_MODULUS,
): Int32Array {
  const result = transformedProduct(a, b, modulus, (values) => subsetZeta(values, (x, y) => addMod(x, y, modulus)));
  subsetMobius(result, (x, y) => subMod(x, y, modulus));
  return result;
}

/** The convolution over `i & j`. */
export function andConvolution(
  a: ArrayLike<number>,
  b: ArrayLike<number>,
  modulus: number = DEFAULT_MODULUS,
): Int32Array {
  const result = transformedProduct(a, b, modulus, (values) => supersetZeta(values, (x, y) => addMod(x, y, modulus)));
  supersetMobius(result, (x, y) => subMod(x, y, modulus));
  return result;
}

/** The convolution over `i ^ j`, by the Walsh-Hadamard transform. Requires an odd modulus. */
export function xorConvolution(
  a: ArrayLike<number>,
  b: ArrayLike<number>,
  modulus: number = DEFAULT_MODULUS,
): Int32Array {
  if (modulus % 2 === 0) throw new RangeError(`the modulus is ${modulus}, expected an odd one`);
  const result = transformedProduct(a, b, modulus, (values) => hadamard(values, modulus));
  hadamard(result, modulus);
  scaleAll(result, inverse(result.length, modulus), modulus);
  return result;
}

/** The convolution over `i | j` with `i & j` empty. O(n² 2^n), and 8n 2^n bytes. */
export function subsetConvolution(
  a: ArrayLike<number>,
  b: ArrayLike<number>,
  modulus: number = DEFAULT_MODULUS,
): Int32Array {
  checkOperands(a.length, b.length, modulus);
  // Each mask gets a polynomial, whose coefficient k stands for the sets of size k. Sets that overlap give too high a k.
  const width = countOnes(a.length - 1) + 1;
  const sums = rankedZeta(residues(a, a.length, modulus), width, modulus);
  const others = rankedZeta(residues(b, b.length, modulus), width, modulus);
  const backwards = new Int32Array(width);
  for (let mask = 0, start = 0; mask < a.length; mask++, start += width) {
    const size = countOnes(mask);
    for (let k = 0; k <= size; k++) backwards[size - k] = sums[start + k];
    // No superset reads a coefficient below the mask's size.
    for (let k = size; k < Math.min(width, 2 * size + 1); k++) {
      sums[start + k] = dotMod(backwards, 0, others, start + k - size, 2 * size + 1 - k, modulus);
    }
  }
  eachPair(a.length, (without, including) => {
    for (let k = countOnes(including), to = including * width, from = without * width; k < width; k++) {
      sums[to + k] = subMod(sums[to + k], sums[from + k], modulus);
    }
  });
  return new Int32Array(a.length).map((_, mask) => sums[mask * width + countOnes(mask)]);
}

/** For each bit in turn, visits each two masks that differ in it alone. */
function eachPair(length: number, visit: (without: number, including: number) => void): void {
  checkLength(length);
  for (let bit = 1; bit < length; bit *= 2) {
    for (let start = 0; start < length; start += 2 * bit) {
      for (let mask = start; mask < start + bit; mask++) visit(mask, mask + bit);
    }
  }
}

function checkLength(length: number): void {
  if (countOnes(length) !== 1) throw new RangeError(`the length is ${length}, expected a power of two`);
}

function checkOperands(length: number, otherLength: number, modulus: number): void {
  checkModulus(modulus);
  checkLength(length);
  if (otherLength !== length) throw new RangeError(`the lengths are ${length} and ${otherLength}, expected the same`);
}

function transformedProduct(
  a: ArrayLike<number>,
  b: ArrayLike<number>,
  modulus: number,
  transform: (values: Int32Array) => void,
): Int32Array {
  checkOperands(a.length, b.length, modulus);
  const result = residues(a, a.length, modulus);
  const other = residues(b, b.length, modulus);
  transform(result);
  transform(other);
  multiplyEach(result, other, modulus);
  return result;
}

function hadamard(values: Int32Array, modulus: number): void {
  eachPair(values.length, (without, including) => {
    const low = values[without];
    values[without] = addMod(low, values[including], modulus);
    values[including] = subMod(low, values[including], modulus);
  });
}

/** For each mask, `width` sums: those over its subsets of each size. */
function rankedZeta(values: Int32Array, width: number, modulus: number): Int32Array {
  const sums = new Int32Array(values.length * width);
  for (let mask = 0; mask < values.length; mask++) sums[mask * width + countOnes(mask)] = values[mask];
  eachPair(values.length, (without, including) => {
    for (let k = 0, size = countOnes(without), to = including * width, from = without * width; k <= size; k++) {
      sums[to + k] = addMod(sums[to + k], sums[from + k], modulus);
    }
  });
  return sums;
}
