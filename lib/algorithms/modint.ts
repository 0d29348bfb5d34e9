import { mulMod } from "../host/numbers.ts";
import { checkBetween, checkWhole } from "../kit/_checks.ts";
import { residue } from "./_arithmetic.ts";
import { invMod, powMod } from "./math.ts";

/**
 * Arithmetic modulo a number below 2^31. Values are plain numbers, so they fit in an `Int32Array` and nothing is
 * allocated. Arguments may be any whole numbers within ±2^52, and every result is from 0 to `mod - 1`.
 * Each call is O(1) and uses no bigint on reduced arguments, unless it says otherwise.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ModInt, modint998244353 as mint } from "podium/algorithms/modint.ts";
 *
 * assertEquals(mint.mul(123456789, 987654321), 263684735);
 * assertEquals(mint.add(mint.div(1, 3), mint.div(2, 3)), 1);
 * assertEquals(new ModInt(7).sub(2, 5), 4);
 * ```
 */
export class ModInt {
  /** The modulus. */
  readonly mod: number;

  constructor(mod: number) {
    checkBetween("the modulus", mod, 1, 0x7fffffff);
    this.mod = mod;
  }

  /** `x` reduced. */
  of(x: number | bigint): number {
    if (typeof x === "bigint") return this.reduce(Number(x % BigInt(this.mod)));
    return this.reduce(x);
  }

  /** `a + b`. */
  add(a: number, b: number): number {
    const sum = a + b;
    const result = sum - (((this.mod - 1 - sum) >> 31) & this.mod);
    return this.isReduced(result) ? result | 0 : this.reduce(sum);
  }

  /** `a - b`. */
  sub(a: number, b: number): number {
    const difference = a - b;
    const result = difference + ((difference >> 31) & this.mod);
    return this.isReduced(result) ? result | 0 : this.reduce(difference);
  }

  /** `-a`. */
  neg(a: number): number {
    return this.sub(0, a);
  }

  /** `a × b`, exactly. */
  mul(a: number, b: number): number {
    if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return mulMod(a, b, this.mod) | 0;
    return mulMod(this.reduce(a), this.reduce(b), this.mod) | 0;
  }

  /** `a` times the inverse of `b`. O(log mod). */
  div(a: number, b: number): number {
    return this.mul(a, this.inv(b));
  }

  /** `a` to the power `exponent`. Requires `exponent ≥ 0`. O(log exponent). */
  pow(a: number, exponent: number | bigint): number {
    return powMod(a, exponent, this.mod);
  }

  /** The inverse of `a`. Requires `gcd(a, mod) = 1`. O(log mod). */
  inv(a: number): number {
    return invMod(a, this.mod);
  }

  private reduce(x: number): number {
    checkWhole("the value", x);
    return residue(x, this.mod) | 0;
  }

  private isReduced(x: number): boolean {
    return (x | 0) === x && x >= 0 && x < this.mod;
  }
}

/** Arithmetic modulo 998244353. */
export const modint998244353: ModInt = /* @__PURE__ */ new ModInt(998244353);

/** Arithmetic modulo 1000000007. */
export const modint1000000007: ModInt = /* @__PURE__ */ new ModInt(1000000007);
