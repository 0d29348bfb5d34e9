/**
 * Formal power series, by Newton's method. A series is an array of its coefficients, the constant first, which are whole
 * numbers within ±2^53. Each function gives the first `length` coefficients, in O(length log length). The modulus is a
 * prime below 2^31, and for all but the inverse, at least `length`. One such as 998244353 takes a third of the time of
 * the others. To multiply, use `convolution`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { seriesExp, seriesInverse, seriesLog, seriesPower } from "podium/algorithms/power_series.ts";
 *
 * assertEquals([...seriesInverse([1, -1, -1], 7)], [1, 1, 2, 3, 5, 8, 13]);
 * assertEquals([...seriesPower([0, 1, 1], 3, 7)], [0, 0, 0, 1, 3, 3, 1]);
 * assertEquals([...seriesExp(seriesLog([1, 2, 3], 4), 4)], [1, 2, 3, 0]);
 * ```
 *
 * @module
 */
import { mulMod } from "../host/numbers.ts";
import { checkBetween } from "../kit/_checks.ts";
import { checkInteger } from "./_arithmetic.ts";
import { cyclicConvolution, truncatedProduct } from "./_cyclic_convolution.ts";
import { addMod, checkModulus, DEFAULT_MODULUS, multiplyEach, reduced, residues, scaleAll } from "./_modular.ts";
import { inverse, power } from "./_number_theory.ts";

const MAX_LENGTH = 1 << 23;

/** `1 / f`. Requires that the constant term is not 0. */
export function seriesInverse(f: ArrayLike<number>, length: number, modulus: number = DEFAULT_MODULUS): Int32Array {
  const series = coefficients(f, length, modulus);
  if (series[0] === 0) throw new RangeError("the constant term is 0, expected any other");
  return invert(series, modulus).slice(0, length);
}

/** The logarithm of `f`. Requires that the constant term is 1. */
export function seriesLog(f: ArrayLike<number>, length: number, modulus: number = DEFAULT_MODULUS): Int32Array {
  const series = coefficients(f, length, modulus);
  if (series[0] !== 1) throw new RangeError(`the constant term is ${series[0]}, expected 1`);
  return logarithm(series, modulus).slice(0, length);
}

/** The exponential of `f`. Requires that the constant term is 0. */
export function seriesExp(f: ArrayLike<number>, length: number, modulus: number = DEFAULT_MODULUS): Int32Array {
  const series = coefficients(f, length, modulus);
  if (series[0] !== 0) throw new RangeError(`the constant term is ${series[0]}, expected 0`);
  return exponential(series, modulus).slice(0, length);
}

/** `f` to the power `exponent`. Requires `exponent ≥ 0`. */
export function seriesPower(
  f: ArrayLike<number>,
  exponent: number | bigint,
  length: number,
  modulus: number = DEFAULT_MODULUS,
): Int32Array {
  checkInteger("the exponent", exponent, exponent, 0);
  const series = coefficients(f, length, modulus);
  const result = new Int32Array(length);
  if (Number(exponent) === 0) return result.fill(1, 0, 1);
  // f is c × x^lowest × g, where g starts with 1.
  const lowest = series.findIndex((coefficient) => coefficient !== 0);
  const shift = lowest * Math.min(Number(exponent), length);
  if (lowest < 0 || shift >= length) return result;
  const g = series.slice(lowest, lowest + length - shift);
  scaleAll(g, inverse(series[lowest], modulus), modulus);
  const log = logarithm(g, modulus);
  scaleAll(log, reduced(exponent, modulus), modulus);
  result.set(exponential(log, modulus), shift);
  scaleAll(result, power(series[lowest], exponent, modulus), modulus);
  return result;
}

/** The first `length` coefficients reduced, and at least one. */
function coefficients(f: ArrayLike<number>, length: number, modulus: number): Int32Array {
  checkModulus(modulus);
  checkBetween("the length", length, 0, MAX_LENGTH);
  return residues(f, Math.max(1, length), modulus);
}

function invert(f: Int32Array, modulus: number): Int32Array {
  const g = new Int32Array(f.length);
  g[0] = inverse(f[0], modulus);
  for (let known = 1; known < f.length; known *= 2) extendInverse(f, g, known, modulus);
  return g;
}

/** Given the first `known` coefficients of `g = 1 / f`, finds as many more, as far as there is room. */
function extendInverse(f: Int32Array, g: Int32Array, known: number, modulus: number): void {
  const start = g.subarray(0, known);
  // f × g is 1 + x^known × error. What wraps around spoils only the part that is known.
  const error = cyclicConvolution(f.subarray(0, 2 * known), start, 2 * known, modulus).subarray(known);
  const more = truncatedProduct(start, error, Math.min(known, g.length - known), modulus);
  scaleAll(more, modulus - 1, modulus);
  g.set(more, known);
}

/** The integral of `f' / f`. */
function logarithm(f: Int32Array, modulus: number): Int32Array {
  const log = truncatedProduct(scaledByDegree(f, modulus), invert(f, modulus), f.length, modulus);
  multiplyEach(log, reciprocals(f.length, modulus), modulus);
  return log;
}

/** Doubles what is known of `f = exp(h)`, as `f × (1 + h - log f)`, and keeps `g = 1 / f` in step. */
function exponential(h: Int32Array, modulus: number): Int32Array {
  const n = h.length;
  const slope = scaledByDegree(h, modulus);
  const inverses = reciprocals(n, modulus);
  const f = new Int32Array(n).fill(1, 0, 1);
  const g = f.slice();
  for (let known = 1; known < n; known *= 2) {
    if (known > 1) extendInverse(f, g, known >> 1, modulus);
    const start = f.subarray(0, known);
    const count = Math.min(known, n - known);
    // x f' equals f × slope as far as f is known, so what the product has beyond that is the error.
    const error = cyclicConvolution(start, slope.subarray(0, known), 2 * known, modulus).subarray(known);
    const gap = truncatedProduct(error, g, count, modulus);
    for (let i = 0; i < count; i++) {
      gap[i] = addMod(h[known + i], mulMod(gap[i], inverses[known + i], modulus), modulus);
    }
    f.set(truncatedProduct(start, gap, count, modulus), known);
  }
  return f;
}

/** `x f'`. */
function scaledByDegree(f: Int32Array, modulus: number): Int32Array {
  return f.map((coefficient, degree) => mulMod(coefficient, degree, modulus));
}

/** The inverse of each number from 1 up to `length`, from one inverse of their product. */
function reciprocals(length: number, modulus: number): Int32Array {
  checkBetween("the length", length, 0, modulus);
  const result = new Int32Array(length);
  let product = 1;
  for (let i = 1; i < length; i++) {
    result[i] = product;
    product = mulMod(product, i, modulus);
  }
  product = inverse(product, modulus);
  for (let i = length - 1; i > 0; i--) {
    result[i] = mulMod(result[i], product, modulus);
    product = mulMod(product, i, modulus);
  }
  return result;
}
