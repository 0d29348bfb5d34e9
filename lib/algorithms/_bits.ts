/**
 * The bits of a number below 2^53 or a bigint below 2^64, as two signed 32-bit halves. Loops on those are quick in
 * JavaScript, whose bit operators take only 32 bits of a number, and allocate for a bigint.
 *
 * @module
 */
import { checkWhole } from "../kit/_checks.ts";
import { checkType, exact, like, type Numeric, plus, times } from "./_arithmetic.ts";

/** Requires a pattern of bits in the type of `sample`: up to 53 in a number, and up to 64 in a bigint. */
export function checkBits(name: string, value: Numeric, sample: Numeric, twin: string): void {
  checkType(name, value, sample, twin);
  if (typeof value !== "bigint") checkWhole(name, exact(name, value, twin), 0);
  else if (value < 0n || value > 0xffffffffffffffffn) {
    throw new RangeError(`${name} is ${value}, expected 0 to 2^64 - 1`);
  }
}

/** Bits 0 to 31, as a signed integer. */
export function lowBits(x: Numeric): number {
  return typeof x === "bigint" ? Number(x & 0xffffffffn) | 0 : x | 0;
}

/** Bits 32 to 63 of a value that is not negative, as a signed integer. */
export function highBits(x: Numeric): number {
  return typeof x === "bigint" ? lowBits(x >> 32n) : (x / 2 ** 32) | 0;
}

/** The value of two halves, in the type of `sample`. */
export function fromBits<T extends Numeric>(sample: T, high: number, low: number): T {
  const lowPart = like(sample, low >>> 0);
  return high === 0 ? lowPart : plus(times(like(sample, high >>> 0), like(sample, 2 ** 32)), lowPart);
}

export function bitOf(high: number, low: number, bit: number): number {
  return ((bit < 32 ? low : high) >> bit) & 1;
}

/** The place of the highest one bit; -1 for 0. */
export function topBit(high: number, low: number): number {
  return high !== 0 ? 63 - Math.clz32(high) : 31 - Math.clz32(low);
}
