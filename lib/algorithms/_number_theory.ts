/**
 * The three algorithms that the rest of the number theory stands on, for numbers and bigints. They check no argument.
 *
 * @module
 */
import {
  magnitude,
  minus,
  type Numeric,
  oneLike,
  quotient,
  remainder,
  residue,
  times,
  timesMod,
  zeroLike,
} from "./_arithmetic.ts";

/** The greatest common divisor. */
export function euclid<T extends Numeric>(a: T, b: T): T {
  while (b !== zeroLike(a)) {
    const rest = remainder(a, b);
    a = b;
    b = rest;
  }
  return magnitude(a);
}

/** A residue to the power `exponent`. */
export function power<T extends Numeric>(base: T, exponent: Numeric, modulus: T): T {
  let result = remainder(oneLike(base), modulus);
  let square = base;
  // The exponent is taken 30 bits at a time, so that the inner loop makes no bigint of it.
  for (let rest = exponent; rest > 0;) {
    let bits = typeof rest === "bigint" ? Number(rest & 0x3fffffffn) | 0 : rest & 0x3fffffff;
    rest = typeof rest === "bigint" ? rest >> 30n : Math.floor(rest / 0x40000000);
    for (let left = rest > 0 ? 30 : 32 - Math.clz32(bits); left > 0; left--, bits >>= 1) {
      if (bits & 1) result = timesMod(result, square, modulus);
      square = timesMod(square, square, modulus);
    }
  }
  return result;
}

/** The inverse of `x`, by Euclid's algorithm: each remainder is `x` times its factor. Throws if there is none. */
export function inverse<T extends Numeric>(x: T, modulus: T): T {
  let rest = modulus;
  let factor = zeroLike(x);
  let nextRest = residue(x, modulus);
  let nextFactor = oneLike(x);
  while (nextRest !== zeroLike(x)) {
    const count = quotient(rest, nextRest);
    const lastRest = minus(rest, times(count, nextRest));
    const lastFactor = minus(factor, times(count, nextFactor));
    rest = nextRest;
    factor = nextFactor;
    nextRest = lastRest;
    nextFactor = lastFactor;
  }
  if (rest !== oneLike(x)) throw new RangeError(`${x} has no inverse modulo ${modulus}`);
  return residue(factor, modulus);
}
