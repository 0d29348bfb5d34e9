/**
 * Arithmetic and number theory on whole numbers: either numbers within ±2^53, or bigints. A result has the type of its
 * arguments. Among numbers, moduli below 2^31 are the quick ones.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { crt, floorDiv, floorSum, gcd, invMod, isqrt, lcm, max, powMod } from "podium/algorithms/math.ts";
 *
 * assertEquals([powMod(2, 10, 1000), invMod(3, 10), gcd(12, 18), lcm(12, 18)], [24, 7, 6, 36]);
 * assertEquals([max(1n, 5n, 2n), floorDiv(-7n, 2n), isqrt(10n ** 18n - 1n)], [5n, -4n, 999999999n]);
 * assertEquals(crt([2, 3], [3, 5]), [8, 15]);
 * assertEquals(floorSum(4, 10, 6, 3), 3n);
 * ```
 *
 * @module
 */
import { type float, mulMod } from "../host/numbers.ts";
import { checkBetween, checkWhole } from "../kit/_checks.ts";
import {
  checkInteger,
  exact,
  like,
  magnitude,
  minus,
  type Numeric,
  oneLike,
  plus,
  quotient,
  remainder,
  residue,
  times,
  timesMod,
  zeroLike,
} from "./_arithmetic.ts";
import { euclid, inverse, power } from "./_number_theory.ts";

export { BIG_INFINITY } from "./_arithmetic.ts";

/** The least of one or more values, which need not be whole. */
export function min(...values: number[]): number;
export function min(...values: bigint[]): bigint;
export function min<T extends Numeric>(...values: T[]): T {
  let least = firstOf(values);
  for (let i = 1; i < values.length; i++) if (values[i] < least) least = values[i];
  return least;
}

/** The greatest of one or more values, which need not be whole. */
export function max(...values: number[]): number;
export function max(...values: bigint[]): bigint;
export function max<T extends Numeric>(...values: T[]): T {
  let greatest = firstOf(values);
  for (let i = 1; i < values.length; i++) if (values[i] > greatest) greatest = values[i];
  return greatest;
}

function firstOf<T>(values: T[]): T {
  if (values.length === 0) throw new RangeError("there are no values, expected at least one");
  // As `reduce` calls it, the last argument is the array, and the one before is an index.
  if (typeof values[values.length - 1] === "object") {
    throw new RangeError("an argument is an array, expected values: spread it, or write reduce((a, b) => min(a, b))");
  }
  return values[0];
}

/** The magnitude of a value, which need not be whole. */
export function abs(x: number): number;
export function abs(x: bigint): bigint;
export function abs<T extends Numeric>(x: T): T {
  return magnitude(x);
}

/** `a / b` rounded down, where the `/` of bigints rounds towards zero. Requires `b ≠ 0`. */
export function floorDiv(a: number, b: number): number;
export function floorDiv(a: bigint, b: bigint): bigint;
export function floorDiv<T extends Numeric>(a: T, b: T): T {
  return fractionSign(a, b) < 0 ? minus(quotient(a, b), oneLike(a)) : quotient(a, b);
}

/** `a / b` rounded up. Requires `b ≠ 0`. */
export function ceilDiv(a: number, b: number): number;
export function ceilDiv(a: bigint, b: bigint): bigint;
export function ceilDiv<T extends Numeric>(a: T, b: T): T {
  return fractionSign(a, b) > 0 ? plus(quotient(a, b), oneLike(a)) : quotient(a, b);
}

/** The sign of what rounding `a / b` towards zero drops. */
function fractionSign<T extends Numeric>(a: T, b: T): number {
  checkInteger("a", a, a);
  checkInteger("b", b, a);
  const zero = zeroLike(a);
  if (b === zero) throw new RangeError("the divisor is 0");
  if (remainder(a, b) === zero) return 0;
  return a < zero === b < zero ? 1 : -1;
}

/** The square root, rounded down. Requires `n ≥ 0`. O(1) below 2^100. */
export function isqrt(n: number): number;
export function isqrt(n: bigint): bigint;
export function isqrt<T extends Numeric>(n: T): T {
  return root(n, 2);
}

/** The `k`th root, rounded down. Requires `n ≥ 0` and `k ≥ 1`. O(log k) for a root below 2^40. */
export function iroot(n: number, k: number): number;
export function iroot(n: bigint, k: number): bigint;
export function iroot<T extends Numeric>(n: T, k: number): T {
  return root(n, k);
}

function root<T extends Numeric>(n: T, k: number): T {
  checkInteger("n", n, n, 0);
  checkWhole("k", k, 1);
  if (k === 1 || n <= oneLike(n)) return n;
  // The float is off by far less than this margin, so it decides unless it is next to a whole number.
  const near = k === 2 ? Math.sqrt(Number(n)) : Number(n) ** (1 / k);
  const above: float = Math.floor(near * (1 + 1e-13));
  if (near < 1e12 && (above === 1 || above < near * (1 - 1e-13))) return like(n, above);
  return like(n, newtonRoot(BigInt(n), BigInt(k), above));
}

/** Newton's method, from a guess that is not below the root, or is infinite. */
function newtonRoot(n: bigint, k: bigint, guess: number): bigint {
  let x = guess === Infinity ? 1n << (BigInt(4 * n.toString(16).length) / k + 1n) : BigInt(guess);
  for (let part = x ** (k - 1n); part * x > n; part = x ** (k - 1n)) x = ((k - 1n) * x + n / part) / k;
  return x;
}

/** The greatest common divisor; never negative, and 0 for two zeros. O(log min(a, b)). */
export function gcd(a: number, b: number): number;
export function gcd(a: bigint, b: bigint): bigint;
export function gcd<T extends Numeric>(a: T, b: T): T {
  checkInteger("a", a, a);
  checkInteger("b", b, a);
  return euclid(a, b);
}

/** The least common multiple; never negative. Of numbers, requires that it is below 2^53. O(log min(a, b)). */
export function lcm(a: number, b: number): number;
export function lcm(a: bigint, b: bigint): bigint;
export function lcm<T extends Numeric>(a: T, b: T): T {
  checkInteger("a", a, a);
  checkInteger("b", b, a);
  return a === zeroLike(a) ? magnitude(a) : commonMultiple(quotient(a, euclid(a, b)), b);
}

function commonMultiple<T extends Numeric>(growth: T, period: T): T {
  return exact("the least common multiple", magnitude(times(growth, period)), "bigints");
}

/** `base` to the power `exponent`, from 0 to `modulus - 1`. Requires `exponent ≥ 0`. O(log exponent). */
export function powMod(base: number, exponent: number | bigint, modulus: number): number;
export function powMod(base: bigint, exponent: number | bigint, modulus: bigint): bigint;
export function powMod<T extends Numeric>(base: T, exponent: number | bigint, modulus: T): T {
  checkInteger("the base", base, modulus);
  checkInteger("the modulus", modulus, modulus, 1);
  checkInteger("the exponent", exponent, exponent, 0);
  return power(residue(base, modulus), exponent, modulus);
}

/** The `y` from 0 to `modulus - 1` with `x × y ≡ 1`. Requires `gcd(x, modulus) = 1`. O(log modulus). */
export function invMod(x: number, modulus: number): number;
export function invMod(x: bigint, modulus: bigint): bigint;
export function invMod<T extends Numeric>(x: T, modulus: T): T {
  checkInteger("x", x, modulus);
  checkInteger("the modulus", modulus, modulus, 1);
  return inverse(x, modulus);
}

/**
 * The Chinese remainder theorem: `[y, z]` such that the solutions of every `x ≡ remainders[i] (mod moduli[i])` are
 * `x ≡ y (mod z)`, with `0 ≤ y < z`; `[0, 0]` if there are none. The moduli may share factors. Of numbers, requires
 * that their least common multiple is below 2^53. With no moduli it gives the numbers `[0, 1]`. O(n log lcm).
 */
export function crt(remainders: ArrayLike<number>, moduli: ArrayLike<number>): [number, number];
export function crt(remainders: ArrayLike<bigint>, moduli: ArrayLike<bigint>): [bigint, bigint];
export function crt<T extends Numeric>(remainders: ArrayLike<T>, moduli: ArrayLike<T>): [T, T] {
  if (remainders.length !== moduli.length) {
    throw new RangeError(`there are ${remainders.length} remainders and ${moduli.length} moduli, expected as many`);
  }
  if (moduli.length === 0) return [0 as T, 1 as T];
  const zero = zeroLike(moduli[0]);
  let solution = zero;
  let period = oneLike(zero);
  for (let i = 0; i < moduli.length; i++) {
    const modulus = moduli[i];
    checkInteger("the remainder", remainders[i], zero);
    checkInteger("the modulus", modulus, zero, 1);
    const common = euclid(period, modulus);
    const gap = minus(residue(remainders[i], modulus), solution);
    if (remainder(gap, common) !== zero) return [zero, zero];
    const growth = quotient(modulus, common);
    const steps = timesMod(residue(quotient(gap, common), growth), inverse(quotient(period, common), growth), growth);
    solution = plus(solution, times(period, steps));
    period = commonMultiple(growth, period);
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
