/**
 * The sieve of Eratosthenes: a list of primes, or a table for factorising many small numbers.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { primesUpTo, Sieve } from "podium/algorithms/sieve.ts";
 *
 * assertEquals([...primesUpTo(13)], [2, 3, 5, 7, 11, 13]);
 * const sieve = new Sieve(100);
 * assertEquals([sieve.isPrime(97), sieve.factorize(12), sieve.divisors(6)], [true, [[2, 2], [3, 1]], [1, 2, 3, 6]]);
 * ```
 *
 * @module
 */
import { checkBetween, checkSize } from "../kit/_checks.ts";

/** The odd numbers sieved at a time. It is 3 × 5 × 7 × 11 × 13 × 2, so those primes cross out the same in each. */
const SEGMENT = 30030;
const PATTERN_PRIMES = [3, 5, 7, 11, 13];

/** The primes up to and including `limit`, in order. Requires `0 ≤ limit < 2^31`. O(limit log log limit). */
export function primesUpTo(limit: number): Int32Array {
  checkBetween("the limit", limit, 0, 0x7fffffff);
  if (limit < 17) return Int32Array.from([2, ...PATTERN_PRIMES].filter((prime) => prime <= limit));
  // Rosser and Schoenfeld bound the count. One more place takes the writes that the scan makes ahead.
  const primes = new Int32Array(Math.ceil(1.26 * limit / Math.log(limit)) + 1);
  let count = 0;
  primes[count++] = 2;

  // Index i stands for the odd number 2i + 1, and holds 1 until that is crossed out.
  const odds = Math.floor((limit + 1) / 2);
  const pattern = new Uint8Array(Math.min(SEGMENT, odds)).fill(1);
  for (const prime of PATTERN_PRIMES) {
    primes[count++] = prime;
    crossOut(pattern, prime >> 1, prime);
  }
  const sievers = primesUpTo(Math.floor(Math.sqrt(limit))).slice(count);
  const next = sievers.map((prime) => (prime * prime) >> 1);
  const segment = new Uint8Array(pattern.length);
  for (let start = 0; start < odds; start += SEGMENT) {
    segment.set(pattern);
    if (start === 0) segment[0] = 0;
    for (let k = 0; k < sievers.length; k++) next[k] = crossOut(segment, next[k], sievers[k]) - SEGMENT;
    const length = Math.min(SEGMENT, odds - start);
    for (let i = 0; i < length; i++) {
      primes[count] = 2 * (start + i) + 1;
      count += segment[i];
    }
  }
  return primes.slice(0, count);
}

/** Clears every `step`th flag from `index` on, and returns the first such index past the end. */
function crossOut(flags: Uint8Array, index: number, step: number): number {
  for (; index < flags.length; index += step) flags[index] = 0;
  return index;
}

/** The least prime factor of every number up to a limit. Each call requires `n ≤ limit`. */
export class Sieve {
  /** The least prime factor of a composite number, which is below 2^15; 0 for any other. */
  private readonly factors: Uint16Array;

  /** O(limit log log limit), and two bytes for each number. */
  constructor(limit: number) {
    checkSize(limit);
    const factors = new Uint16Array(limit + 1);
    // Smaller primes come later and overwrite the larger.
    for (const prime of primesUpTo(Math.floor(Math.sqrt(limit))).reverse()) {
      for (let multiple = prime * prime; multiple <= limit; multiple += prime) factors[multiple] = prime;
    }
    this.factors = factors;
  }

  /** Whether `n` is prime. Requires `n ≥ 0`. O(1). */
  isPrime(n: number): boolean {
    checkBetween("n", n, 0, this.factors.length - 1);
    return n >= 2 && this.factors[n] === 0;
  }

  /** The primes that divide `n`, in order, each with its exponent. Requires `n ≥ 1`. O(log n). */
  factorize(n: number): [number, number][] {
    checkBetween("n", n, 1, this.factors.length - 1);
    const powers: [number, number][] = [];
    while (n > 1) {
      const prime = this.factors[n] === 0 ? n : this.factors[n];
      let exponent = 0;
      for (; n % prime === 0; n = Math.trunc(n / prime)) exponent++;
      powers.push([prime, exponent]);
    }
    return powers;
  }

  /** The divisors of `n`, in order. Requires `n ≥ 1`. O(d log d) for d divisors. */
  divisors(n: number): number[] {
    const divisors = [1];
    for (const [prime, exponent] of this.factorize(n)) {
      const added = divisors.length * exponent;
      for (let i = 0; i < added; i++) divisors.push(divisors[i] * prime);
    }
    return divisors.sort((a, b) => a - b);
  }
}
