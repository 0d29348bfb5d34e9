/**
 * Number theory on whole numbers within ±2^53. Moduli below 2^31 are the quick ones.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { crt, floorSum, gcd, invMod, lcm, powMod } from "podium/algorithms/math.ts";
 *
 * assertEquals([powMod(2, 10, 1000), invMod(3, 10), gcd(12, 18), lcm(12, 18)], [24, 7, 6, 36]);
 * assertEquals(crt([2, 3], [3, 5]), [8, 15]);
 * assertEquals(floorSum(4, 10, 6, 3), 3n);
 * ```
 *
 * @module
 */
import { mulMod } from "../host/numbers.ts";
import { checkBetween, checkWhole } from "../kit/_checks.ts";
import { residue } from "./_residue.ts";

/** The greatest common divisor; never negative, and 0 for two zeros. O(log min(a, b)). */
export function gcd(a: number, b: number): number {
  checkWhole("a", a);
  checkWhole("b", b);
  while (b !== 0) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return Math.abs(a);
}

/** The least common multiple; never negative. Requires that it is below 2^53. O(log min(a, b)). */
export function lcm(a: number, b: number): number {
  const multiple = Math.abs(Math.trunc(a / Math.max(1, gcd(a, b))) * b);
  checkWhole("the least common multiple", multiple, 0);
  return multiple;
}

/** `base` to the power `exponent`, from 0 to `modulus - 1`. Requires `exponent ≥ 0`. O(log exponent). */
export function powMod(base: number, exponent: number | bigint, modulus: number): number {
  checkWhole("the base", base);
  checkWhole("the modulus", modulus, 1);
  if (typeof exponent === "number") {
    checkWhole("the exponent", exponent, 0);
    return power(base, exponent, modulus);
  }
  if (exponent < 0n) throw new RangeError(`the exponent is ${exponent}, expected at least 0`);
  let result = 1 % modulus;
  for (let rest = exponent; rest > 0n; rest >>= 30n) {
    result = mulMod(result, power(base, Number(rest & 0x3fffffffn), modulus), modulus);
    base = power(base, 1 << 30, modulus);
  }
  return result;
}

function power(base: number, exponent: number, modulus: number): number {
  let result = 1 % modulus;
  for (let square = residue(base, modulus); exponent > 0; exponent = Math.floor(exponent / 2)) {
    if (exponent & 1) result = mulMod(result, square, modulus);
    square = mulMod(square, square, modulus);
  }
  return result;
}

/** The `y` from 0 to `modulus - 1` with `x × y ≡ 1`. Requires `gcd(x, modulus) = 1`. O(log modulus). */
export function invMod(x: number, modulus: number): number {
  checkWhole("x", x);
  checkWhole("the modulus", modulus, 1);
  // Euclid's algorithm, where each remainder is x times its factor.
  let remainder = modulus;
  let factor = 0;
  let nextRemainder = residue(x, modulus);
  let nextFactor = 1;
  while (nextRemainder !== 0) {
    const rest = remainder % nextRemainder;
    const restFactor = factor - Math.trunc((remainder - rest) / nextRemainder) * nextFactor;
    remainder = nextRemainder;
    factor = nextFactor;
    nextRemainder = rest;
    nextFactor = restFactor;
  }
  if (remainder !== 1) throw new RangeError(`${x} has no inverse modulo ${modulus}`);
  return residue(factor, modulus);
}

/**
 * The Chinese remainder theorem: `[y, z]` such that the solutions of every `x ≡ remainders[i] (mod moduli[i])` are
 * `x ≡ y (mod z)`, with `0 ≤ y < z`; `[0, 0]` if there are none. The moduli may share factors. Requires that their
 * least common multiple is below 2^53. O(n log lcm).
 */
export function crt(remainders: ArrayLike<number>, moduli: ArrayLike<number>): [number, number] {
  if (remainders.length !== moduli.length) {
    throw new RangeError(`there are ${remainders.length} remainders and ${moduli.length} moduli, expected as many`);
  }
  let solution = 0;
  let period = 1;
  for (let i = 0; i < moduli.length; i++) {
    const modulus = moduli[i];
    checkWhole("the remainder", remainders[i]);
    checkWhole("the modulus", modulus, 1);
    const common = gcd(period, modulus);
    const gap = residue(remainders[i], modulus) - solution;
    if (gap % common !== 0) return [0, 0];
    const growth = Math.trunc(modulus / common);
    const steps = mulMod(Math.trunc(gap / common), invMod(Math.trunc(period / common), growth), growth);
    solution += period * steps;
    period = lcm(period, modulus);
  }
  return [solution, period];
}

/** The sum of `floor((a × i + b) / m)` for `i` from 0 to `n - 1`. Requires `0 ≤ n < 2^32`, `1 ≤ m < 2^32`. O(log m). */
export function floorSum(n: number, m: number, a: number, b: number): bigint {
  checkBetween("n", n, 0, 0xffffffff);
  checkBetween("m", m, 1, 0xffffffff);
  checkWhole("a", a);
  checkWhole("b", b);
  let sum = 0n;
  while (n > 0) {
    const count = BigInt(n);
    sum += ((count * BigInt(n - 1)) >> 1n) * BigInt(Math.floor(a / m)) + count * BigInt(Math.floor(b / m));
    // What is left counts the lattice points under a line of slope below 1. Count them along the other axis.
    const slope = residue(a, m);
    const offset = residue(b, m);
    b = (mulMod(slope, n, m) + offset) % m;
    // The quotient is whole and below 2^32, so rounding undoes the error of the divisions.
    n = Math.round(slope / m * n + (offset - b) / m);
    a = m;
    m = slope;
  }
  return sum;
}
