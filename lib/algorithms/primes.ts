/**
 * Primes and factors of one large value: a whole number below 2^53, or a bigint below 2^64. A result has the type of its
 * argument. For many small numbers, a `Sieve` is quicker.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { discreteLog, divisors, factorize, isPrime, primitiveRoot, totient } from "podium/algorithms/primes.ts";
 *
 * assertEquals([isPrime(998244353), isPrime(2n ** 61n - 1n)], [true, true]);
 * assertEquals(factorize(4n * 1000000007n * 1000000009n), [[2n, 2], [1000000007n, 1], [1000000009n, 1]]);
 * assertEquals([divisors(12), totient(12)], [[1, 2, 3, 4, 6, 12], 4]);
 * assertEquals([primitiveRoot(998244353), discreteLog(3, 13, 17)], [3, 4]);
 * ```
 *
 * @module
 */
import { mulMod } from "../host/numbers.ts";
import { checkBetween, checkWhole } from "../kit/_checks.ts";
import { mix } from "../kit/hash.ts";
import {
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
import { checkBits } from "./_bits.ts";
import { euclid, power } from "./_number_theory.ts";

/** Up to here numbers are the quicker type, and past it bigints are. */
const LARGEST_SMALL = 0x7fffffff;
const SMALL_PRIMES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/** No composite number passes the test for all of these: Jaeschke's below 2^32, and Sinclair's below 2^64. */
const SMALL_WITNESSES = [2, 7, 61];
const LARGE_WITNESSES = [2, 325, 9375, 28178, 450775, 9780504, 1795265022];
/** Pollard's method multiplies this many differences before it takes a gcd. */
const BATCH = 128;

/** Whether `n` is prime, by a Miller-Rabin test that is never wrong. Requires `n ≥ 0`. O(log n). */
export function isPrime(n: number | bigint): boolean {
  checkBits("n", n, n, "a bigint");
  return n <= LARGEST_SMALL ? millerRabin(Number(n), SMALL_WITNESSES) : millerRabin(BigInt(n), LARGE_WITNESSES);
}

function millerRabin<T extends Numeric>(n: T, witnesses: number[]): boolean {
  const zero = zeroLike(n);
  const one = oneLike(n);
  const two = plus(one, one);
  if (n < two) return false;
  for (const prime of SMALL_PRIMES) if (remainder(n, like(n, prime)) === zero) return n === like(n, prime);
  const minusOne = minus(n, one);
  let odd = minusOne;
  let halvings = 0;
  for (; remainder(odd, two) === zero; halvings++) odd = quotient(odd, two);
  for (const witness of witnesses) {
    const base = remainder(like(n, witness), n);
    let x = power(base, odd, n);
    if (base === zero || x === one) continue;
    for (let i = 1; i < halvings && x !== minusOne; i++) x = timesMod(x, x, n);
    if (x !== minusOne) return false;
  }
  return true;
}

/** The primes that divide `n`, in order, each with its exponent. Requires `n ≥ 1`. About O(n^¼). */
export function factorize(n: number): [number, number][];
export function factorize(n: bigint): [bigint, number][];
export function factorize<T extends Numeric>(n: T): [T, number][] {
  return primePowers(n);
}

function primePowers<T extends Numeric>(n: T): [T, number][] {
  checkBits("n", n, n, "a bigint");
  if (n < oneLike(n)) throw new RangeError("n is 0, expected at least 1");
  const primes: T[] = [];
  for (const small of SMALL_PRIMES) {
    const prime = like(n, small);
    for (; remainder(n, prime) === zeroLike(n); n = quotient(n, prime)) primes.push(prime);
  }
  for (const parts = n > oneLike(n) ? [n] : []; parts.length > 0;) {
    const part = parts.pop()!;
    if (isPrime(part)) {
      primes.push(part);
      continue;
    }
    // A proper factor that is not the larger of two is below 2^32, so a number holds it.
    const factor = like(n, part <= LARGEST_SMALL ? smallFactor(Number(part)) : Number(smallFactor(BigInt(part))));
    parts.push(factor, quotient(part, factor));
  }
  const powers: [T, number][] = [];
  primes.sort((a, b) => a < b ? -1 : a > b ? 1 : 0);
  for (let start = 0, end = 1; start < primes.length; end++) {
    if (end < primes.length && primes[end] === primes[start]) continue;
    powers.push([primes[start], end - start]);
    start = end;
  }
  return powers;
}

/** A factor from 2 to √n of a composite `n`, by Pollard's rho method in Brent's form. */
function smallFactor<T extends Numeric>(n: T): T {
  const one = oneLike(n);
  for (let offset = one;; offset = plus(offset, one)) {
    const step = (x: T): T => residue(minus(timesMod(x, x, n), offset), n);
    let hare = plus(offset, offset);
    let tortoise = hare;
    let batchStart = hare;
    let factor = one;
    for (let lap = 1; factor === one; lap *= 2) {
      tortoise = hare;
      for (let i = 0; i < lap; i++) hare = step(hare);
      for (let done = 0; done < lap && factor === one; done += BATCH) {
        let product = one;
        batchStart = hare;
        for (let i = Math.min(BATCH, lap); i > 0; i--) {
          hare = step(hare);
          product = timesMod(product, magnitude(minus(hare, tortoise)), n);
        }
        factor = euclid(product, n);
      }
    }
    // If the batch met every factor, one of its steps may have met only some.
    if (factor === n) {
      for (factor = one, hare = batchStart; factor === one; factor = euclid(minus(hare, tortoise), n)) {
        hare = step(hare);
      }
    }
    if (factor === n) continue;
    const other = quotient(n, factor);
    return other < factor ? other : factor;
  }
}

/** The divisors of `n`, in order. Requires `n ≥ 1`. The cost of `factorize`, and O(d log d) for d divisors. */
export function divisors(n: number): number[];
export function divisors(n: bigint): bigint[];
export function divisors<T extends Numeric>(n: T): T[] {
  const found = [oneLike(n)];
  for (const [prime, exponent] of primePowers(n)) {
    const added = found.length * exponent;
    for (let i = 0; i < added; i++) found.push(times(found[i], prime));
  }
  return found.sort((a, b) => a < b ? -1 : a > b ? 1 : 0);
}

/** Euler's φ: how many of 1 to `n` share no factor with `n`. Requires `n ≥ 1`. The cost of `factorize`. */
export function totient(n: number): number;
export function totient(n: bigint): bigint;
export function totient<T extends Numeric>(n: T): T {
  let count = n;
  for (const [prime] of primePowers(n)) count = minus(count, quotient(count, prime));
  return count;
}

/** The least number whose powers are every residue but 0. Requires a prime. The cost of `factorize`. */
export function primitiveRoot(prime: number): number;
export function primitiveRoot(prime: bigint): bigint;
export function primitiveRoot<T extends Numeric>(prime: T): T {
  if (!isPrime(prime)) throw new RangeError(`the modulus is ${prime}, expected a prime`);
  const one = oneLike(prime);
  const order = minus(prime, one);
  const exponents = primePowers(order).map(([factor]) => quotient(order, factor));
  let root = one;
  while (exponents.some((exponent) => power(root, exponent, prime) === one)) root = plus(root, one);
  return root;
}

/**
 * The least `k ≥ 0` with `base^k ≡ target`, or -1 if there is none, by baby steps and giant steps. The modulus need not
 * be prime. Requires numbers, and a modulus up to 2^44. O(√modulus).
 */
export function discreteLog(base: number, target: number, modulus: number): number {
  checkWhole("the base", base);
  checkWhole("the target", target);
  checkBetween("the modulus", modulus, 1, 2 ** 44);
  base = residue(base, modulus);
  target = residue(target, modulus);
  // The powers enter their cycle within log₂ modulus steps.
  const lead = Math.ceil(Math.log2(modulus)) + 1;
  let giant = 1 % modulus;
  for (let k = 0; k < lead; k++, giant = mulMod(giant, base, modulus)) if (giant === target) return k;

  // A hash table from target × base^j to the largest such j from 1 to stride. A slot with 0 is free.
  const stride = Math.ceil(Math.sqrt(modulus));
  const mask = (4 << (31 - Math.clz32(stride))) - 1;
  const keys = new Float64Array(mask + 1);
  const exponents = new Int32Array(mask + 1);
  const slotOf = (key: number): number => {
    let slot = mix(key | 0) & mask;
    while (exponents[slot] !== 0 && keys[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  };
  for (let j = 1, baby = target; j <= stride; j++) {
    baby = mulMod(baby, base, modulus);
    const slot = slotOf(baby);
    keys[slot] = baby;
    exponents[slot] = j;
  }
  const leap = power(base, stride, modulus);
  for (let reach = lead + stride; reach <= lead + stride * stride; reach += stride) {
    giant = mulMod(giant, leap, modulus);
    const j = exponents[slotOf(giant)];
    // On the cycle a step can be undone, so a match is the answer unless the target is not on the cycle at all.
    if (j !== 0) return power(base, reach - j, modulus) === target ? reach - j : -1;
  }
  return -1;
}
