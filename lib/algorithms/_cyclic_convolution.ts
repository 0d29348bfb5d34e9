/**
 * Convolution for any modulus below 2^31: by one number-theoretic transform if it has the roots, and else by three.
 *
 * @module
 */
import { mulMod } from "../host/numbers.ts";
import { checkBetween } from "../kit/_checks.ts";
import type { Numeric } from "./_arithmetic.ts";
import { addMod, addMultiple, residues } from "./_modular.ts";
import { convolveCyclic, rootOfUnity } from "./_ntt.ts";
import { inverse } from "./_number_theory.ts";

const MAX_LENGTH = 1 << 24;
/** With a factor this short, the plain double loop is quicker. */
const SHORT_LENGTH = 24;
/** Primes with roots of unity of order 2^24. Their product, above 2^85, exceeds 2^23 × (2^31)². */
export const FIRST_PRIME = 167772161;
export const SECOND_PRIME = 469762049;
export const THIRD_PRIME = 754974721;

/** The least power of two, from 2 up, that is at least `length`. */
export function transformSize(length: number): number {
  checkBetween("the length of the convolution", length, 1, MAX_LENGTH);
  return 2 << (31 - Math.clz32(Math.max(1, length - 1)));
}

/** The product of two polynomials of residues, modulo x^size - 1. `size` is a power of two, and neither is longer. */
export function cyclicConvolution(a: Int32Array, b: Int32Array, size: number, modulus: number): Int32Array {
  if (Math.min(a.length, b.length) <= SHORT_LENGTH) {
    return a.length < b.length ? byDefinition(a, b, size, modulus) : byDefinition(b, a, size, modulus);
  }
  const root = rootOfUnity(size, modulus);
  if (root !== 0) {
    const result = padded(a, size);
    convolveCyclic(result, padded(b, size), root, modulus);
    return result;
  }
  const [low, middle, high] = mixedRadix(a, b, size);
  const middleUnit = FIRST_PRIME % modulus;
  const highUnit = mulMod(FIRST_PRIME, SECOND_PRIME, modulus);
  for (let i = 0; i < size; i++) {
    low[i] = (low[i] + mulMod(middle[i], middleUnit, modulus) + mulMod(high[i], highUnit, modulus)) % modulus;
  }
  return low;
}

/** The first `length` items of the product of two polynomials of residues. */
export function truncatedProduct(a: Int32Array, b: Int32Array, length: number, modulus: number): Int32Array {
  const first = a.subarray(0, length);
  const second = b.subarray(0, length);
  const size = transformSize(Math.max(1, length, first.length + second.length - 1));
  return cyclicConvolution(first, second, size, modulus).slice(0, length);
}

/**
 * The cyclic convolution modulo the product of the three primes, by Garner's method. An item is
 * `low + FIRST_PRIME × (middle + SECOND_PRIME × high)`.
 */
export function mixedRadix(
  a: ArrayLike<Numeric>,
  b: ArrayLike<Numeric>,
  size: number,
): [low: Int32Array, middle: Int32Array, high: Int32Array] {
  const low = byTransform(a, b, size, FIRST_PRIME);
  const middle = byTransform(a, b, size, SECOND_PRIME);
  const high = byTransform(a, b, size, THIRD_PRIME);
  const firstInSecond = inverse(FIRST_PRIME, SECOND_PRIME);
  const firstInThird = inverse(FIRST_PRIME, THIRD_PRIME);
  const secondInThird = inverse(SECOND_PRIME, THIRD_PRIME);
  for (let i = 0; i < low.length; i++) {
    middle[i] = mulMod(middle[i] - low[i] + SECOND_PRIME, firstInSecond, SECOND_PRIME);
    const rest = mulMod(high[i] - low[i] + THIRD_PRIME, firstInThird, THIRD_PRIME);
    high[i] = mulMod(rest - middle[i] + THIRD_PRIME, secondInThird, THIRD_PRIME);
  }
  return [low, middle, high];
}

function byTransform(a: ArrayLike<Numeric>, b: ArrayLike<Numeric>, size: number, prime: number): Int32Array {
  const result = residues(a, size, prime);
  convolveCyclic(result, residues(b, size, prime), rootOfUnity(size, prime), prime);
  return result;
}

function byDefinition(short: Int32Array, long: Int32Array, size: number, modulus: number): Int32Array {
  const sums = new Int32Array(Math.max(size, short.length + long.length));
  for (let i = 0; i < short.length; i++) addMultiple(sums, i, long, 0, short[i], modulus);
  for (let i = size; i < sums.length; i++) sums[i - size] = addMod(sums[i - size], sums[i], modulus);
  return sums.length === size ? sums : sums.slice(0, size);
}

function padded(items: Int32Array, size: number): Int32Array {
  const result = new Int32Array(size);
  result.set(items);
  return result;
}
