/**
 * Annotations that fix how C++ stores a number, and integer operations that it does in one instruction.
 *
 * @module
 */

/** A promise that a number is a 32-bit signed integer. `--checked` reports a broken one; `(a + b) | 0` wraps. */
export type int = number;

/** A number that C++ keeps as a double even while it is whole. */
export type float = number;

/** `a / b` rounded towards zero. Requires `b !== 0`. */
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

/** `value` as a `float`. Arithmetic does not need it: `sum / count` is a float as it stands. */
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

/** The same as `${value}`. */
export function floatText(value: float): string {
  return `${value}`;
}
