/**
 * Number types and the operations on which JavaScript and native code would otherwise disagree.
 * A native build replaces this file with `_native/numbers.ts`.
 *
 * @module
 */

/** A 32-bit signed integer. Native code wraps on overflow and JavaScript does not: write `(a + b) | 0` to wrap. */
export type int = number;

/** A 64-bit float; exact for whole numbers up to 2^53. */
export type float = number;

/** `a / b` rounded towards zero. Never use `/` on two `int`s. Requires `b !== 0`. */
export function div(a: int, b: int): int {
  return (a / b) | 0;
}

/** The low 32 bits of `a × b`. */
export function mul(a: int, b: int): int {
  return Math.imul(a, b);
}

/**
 * `a × b` modulo `modulus`, exactly, from 0 to `modulus - 1`. Requires whole numbers within ±2^53, and `modulus ≥ 1`.
 * It is quick, and uses no bigint, for a modulus below 2^31 and factors that are not far above it.
 */
export function mulMod(a: number, b: number, modulus: number): number {
  const quotient = a * b / modulus;
  if (modulus <= 0x7fffffff && Math.abs(quotient) < 2 ** 49) {
    // The rounded quotient is off by less than 1, so the remainder is within ±2^31 and its low 32 bits tell it.
    const rest = (Math.imul(a, b) - Math.imul(Math.floor(quotient + 0.5), modulus)) | 0;
    return (rest + ((rest >> 31) & modulus)) | 0;
  }
  const rest = Number(BigInt(a) * BigInt(b) % BigInt(modulus));
  return rest < 0 ? rest + modulus : rest;
}

/** Rounds towards zero. Requires a result that fits in an `int`. */
export function toInt(value: float): int {
  return value | 0;
}

/** Makes the arithmetic around `value` floating-point, as in `toFloat(sum) / count`. */
export function toFloat(value: int): float {
  return value;
}

/** The smaller of two `int`s. For `float`s use `Math.min`. */
export function min(a: int, b: int): int {
  return a < b ? a : b;
}

/** The larger of two `int`s. For `float`s use `Math.max`. */
export function max(a: int, b: int): int {
  return a > b ? a : b;
}

/** The magnitude of an `int`. For a `float` use `Math.abs`. */
export function abs(value: int): int {
  return Math.abs(value);
}

/** The number of zero bits above the highest one bit; 32 for 0. */
export function leadingZeros(bits: int): int {
  return Math.clz32(bits);
}

/** The number of zero bits below the lowest one bit; 32 for 0. */
export function trailingZeros(bits: int): int {
  return 32 - Math.clz32(~bits & (bits - 1));
}

/** The number of one bits. */
export function countOnes(bits: int): int {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Writes a `float` the way JavaScript does: `3`, not `3.0`. */
export function floatText(value: float): string {
  return `${value}`;
}
