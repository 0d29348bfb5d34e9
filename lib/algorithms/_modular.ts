/**
 * The steps of inner loops on residues, for a modulus below 2^31. They stay within 32 bits, and do not branch.
 *
 * @module
 */
import { type float, mulMod, toFloat } from "../host/numbers.ts";
import { checkBetween, checkWhole } from "../kit/_checks.ts";
import { type Numeric, residue } from "./_arithmetic.ts";

export const DEFAULT_MODULUS = 998244353;

export function checkModulus(modulus: number): void {
  checkBetween("the modulus", modulus, 1, 0x7fffffff);
}

/** The first `size` items reduced, and padded with zeros. */
export function residues(items: ArrayLike<Numeric>, size: number, modulus: number): Int32Array {
  const result = new Int32Array(size);
  const length = Math.min(size, items.length);
  for (let i = 0; i < length; i++) result[i] = reduced(items[i], modulus);
  return result;
}

/** Requires a bigint, or a whole number within ±2^53. */
export function reduced(item: Numeric, modulus: number): number {
  if (typeof item === "bigint") return Number(residue(item, BigInt(modulus))) | 0;
  checkWhole("an item", item);
  return residue(item, modulus) | 0;
}

/** Adds the modulus to a negative number. */
export function lift(x: number, modulus: number): number {
  return (x + ((x >> 31) & modulus)) | 0;
}

export function addMod(a: number, b: number, modulus: number): number {
  return lift((a + b - modulus) | 0, modulus);
}

export function subMod(a: number, b: number, modulus: number): number {
  return lift((a - b) | 0, modulus);
}

/** `x × factor` reduced, for `0 ≤ x < 2^31`, given `ratio = factor / modulus`: Shoup's method, with a float quotient. */
export function scaleMod(x: number, factor: number, ratio: number, modulus: number): number {
  return lift((Math.imul(x, factor) - Math.imul((x * ratio + 0.5) | 0, modulus)) | 0, modulus);
}

/** Multiplies every item by `factor`. */
export function scaleAll(items: Int32Array, factor: number, modulus: number): void {
  const ratio = factor / modulus;
  for (let i = 0; i < items.length; i++) items[i] = scaleMod(items[i], factor, ratio, modulus);
}

/** Multiplies each item by its like in `factors`. */
export function multiplyEach(items: Int32Array, factors: Int32Array, modulus: number): void {
  for (let i = 0; i < items.length; i++) items[i] = mulMod(items[i], factors[i], modulus);
}

/** Adds `factor × source[i]` to `target[i + shift]`, for each `i` from `start` on. */
export function addMultiple(
  target: Int32Array,
  shift: number,
  source: Int32Array,
  start: number,
  factor: number,
  modulus: number,
): void {
  const ratio = factor / modulus;
  for (let i = start; i < source.length; i++) {
    target[i + shift] = addMod(target[i + shift], scaleMod(source[i], factor, ratio, modulus), modulus);
  }
}

/** With this many terms, the error of a float quotient is still below a quarter. */
export const TERMS_PER_REDUCTION = 512;

/** A sum of products reduced, from its low 32 bits and a float `near` it: that gives the quotient, and those the rest. */
export function reduceSum(low: number, near: float, modulus: number): number {
  return lift((low - Math.imul(Math.floor(near / modulus + 0.5), modulus)) | 0, modulus);
}

/** The sum of `a[aStart + i] × b[bStart + i]` over `length` terms, reduced. */
export function dotMod(
  a: Int32Array,
  aStart: number,
  b: Int32Array,
  bStart: number,
  length: number,
  modulus: number,
): number {
  let sum = 0;
  for (let done = 0; done < length; done += TERMS_PER_REDUCTION) {
    let near: float = sum;
    const end = Math.min(length, done + TERMS_PER_REDUCTION);
    for (let i = done; i < end; i++) {
      const x = a[aStart + i];
      const y = b[bStart + i];
      sum = (sum + Math.imul(x, y)) | 0;
      near += toFloat(x) * y;
    }
    sum = reduceSum(sum, near, modulus);
  }
  return sum;
}
