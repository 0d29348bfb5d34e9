import { mulMod } from "../host/numbers.ts";
import { checkBetween, checkSize, checkWhole } from "../kit/_checks.ts";
import { inverse } from "./_number_theory.ts";

/**
 * Factorials and binomial coefficients modulo a prime, from tables. Each call is O(1), and requires `0 ≤ n ≤ maxN`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Binomials } from "podium/algorithms/binomials.ts";
 *
 * const binomials = new Binomials(100, 998244353);
 * assertEquals([binomials.choose(5, 2), binomials.permute(5, 2), binomials.choose(5, 6)], [10, 20, 0]);
 * ```
 */
export class Binomials {
  private readonly modulus: number;
  private readonly factorials: Int32Array;
  private readonly inverses: Int32Array;

  /** Requires a modulus below 2^31 with no factor from 2 to `maxN`, such as a prime above `maxN`. O(maxN). */
  constructor(maxN: number, modulus: number) {
    checkSize(maxN);
    checkBetween("the modulus", modulus, maxN + 1, 0x7fffffff);
    const factorials = new Int32Array(maxN + 1);
    const inverses = new Int32Array(maxN + 1);
    let product = 1 % modulus;
    for (let n = 0; n <= maxN; n++) {
      if (n > 0) product = mulMod(product, n, modulus);
      factorials[n] = product;
    }
    product = inverse(product, modulus);
    for (let n = maxN; n >= 0; n--) {
      inverses[n] = product;
      product = mulMod(product, n, modulus);
    }
    this.modulus = modulus;
    this.factorials = factorials;
    this.inverses = inverses;
  }

  /** `n!`. */
  factorial(n: number): number {
    checkBetween("n", n, 0, this.factorials.length - 1);
    return this.factorials[n];
  }

  /** The inverse of `n!`. */
  inverseFactorial(n: number): number {
    checkBetween("n", n, 0, this.inverses.length - 1);
    return this.inverses[n];
  }

  /** The ways to choose `k` of `n` things in order; 0 unless `0 ≤ k ≤ n`. */
  permute(n: number, k: number): number {
    const all = this.factorial(n);
    checkWhole("k", k);
    return k < 0 || k > n ? 0 : mulMod(all, this.inverses[n - k], this.modulus);
  }

  /** The ways to choose `k` of `n` things; 0 unless `0 ≤ k ≤ n`. */
  choose(n: number, k: number): number {
    const ordered = this.permute(n, k);
    return k < 0 || k > n ? 0 : mulMod(ordered, this.inverses[k], this.modulus);
  }
}
