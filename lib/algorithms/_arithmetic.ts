/**
 * Arithmetic on a type that is `number` or `bigint`, so that an algorithm is written once for both. JavaScript's
 * operators take either; the casts are only for TypeScript, which has no way to say so.
 *
 * @module
 */
import { mulMod } from "../host/numbers.ts";
import { checkWhole } from "../kit/_checks.ts";

export type Numeric = number | bigint;

/** What an array and a typed array share. */
export interface Store<T> {
  [index: number]: T;
  readonly length: number;
  fill(value: T): unknown;
}

/** Stands for `Infinity` among bigints: 2^124. The sum of a few still fits in 128 bits. */
export const BIG_INFINITY = 0x10000000000000000000000000000000n;
/** The largest distance or flow, 2^120, which is well clear of {@linkcode BIG_INFINITY}. */
const LARGEST_BIGINT = 0x1000000000000000000000000000000n;

/** What is not a bigint must be a number, and not, say, a read past the end of an array. */
function asNumber(x: unknown): number {
  if (typeof x === "number") return x;
  throw new RangeError(`a value is ${x}, expected a number or a bigint`);
}

/** Of two forms of a value, the one in the type of `sample`. */
function either<T extends Numeric>(sample: T, number: number, bigint: bigint): T {
  if (typeof sample === "bigint") return bigint as T;
  asNumber(sample);
  return number as T;
}

export function plus<T extends Numeric>(a: T, b: T): T {
  return ((a as number) + (b as number)) as T;
}

export function minus<T extends Numeric>(a: T, b: T): T {
  return ((a as number) - (b as number)) as T;
}

export function times<T extends Numeric>(a: T, b: T): T {
  return ((a as number) * (b as number)) as T;
}

/** `a / b` rounded towards zero. For whole numbers within ±2^53 the division never rounds up to the next. */
export function quotient<T extends Numeric>(a: T, b: T): T {
  if (typeof a === "bigint") return (a / (b as bigint)) as T;
  return (Math.trunc(asNumber(a) / (b as number)) + 0) as T;
}

export function remainder<T extends Numeric>(a: T, b: T): T {
  return ((a as number) % (b as number)) as T;
}

export function magnitude<T extends Numeric>(x: T): T {
  return (typeof x === "bigint" ? (x < 0n ? -x : x) : Math.abs(asNumber(x))) as T;
}

/** `x` reduced to the range 0 to `modulus - 1`, whatever its sign. */
export function residue<T extends Numeric>(x: T, modulus: T): T {
  const zero = zeroLike(x);
  const rest = x >= zero && x < modulus ? x : remainder(x, modulus);
  // Adding zero turns -0 into 0.
  return plus(rest, rest < zero ? modulus : zero);
}

/** `a × b` reduced, exactly. Requires that neither is negative. */
export function timesMod<T extends Numeric>(a: T, b: T, modulus: T): T {
  if (typeof a === "bigint") return (a * (b as bigint) % (modulus as bigint)) as T;
  return mulMod(asNumber(a), b as number, modulus as number) as T;
}

/** A whole value, in the type of `sample`. */
export function like<T extends Numeric>(sample: T, value: Numeric): T {
  return (typeof sample === "bigint" ? BigInt(value) : either(sample, Number(value), 0n)) as T;
}

export function zeroLike<T extends Numeric>(sample: T): T {
  return either(sample, 0, 0n);
}

export function oneLike<T extends Numeric>(sample: T): T {
  return either(sample, 1, 1n);
}

export function infinityLike<T extends Numeric>(sample: T): T {
  return either(sample, Infinity, BIG_INFINITY);
}

/** The largest value that a graph holds: past it a number rounds, and a bigint comes near to infinity. */
export function largestLike<T extends Numeric>(sample: T): T {
  return either(sample, Number.MAX_SAFE_INTEGER, LARGEST_BIGINT);
}

/** `length` times `value`: a `Float64Array` for a number, and an array for a bigint. */
export function filled<T extends Numeric>(length: number, value: T): Store<T> {
  const store = typeof value === "bigint"
    ? new Array<T>(length).fill(value)
    : new Float64Array(length).fill(asNumber(value));
  return store as Store<T>;
}

/** Requires that `value` has the type of `sample`. `twin` is what takes bigints in place of numbers. */
export function checkType(name: string, value: Numeric, sample: Numeric, twin: string): void {
  if (typeof sample === "bigint") {
    if (typeof value !== "bigint") throw new RangeError(`${name} is ${value}, expected a bigint`);
  } else if (typeof value === "bigint") {
    throw new RangeError(`${name} is ${value}n, expected a number: use ${twin}`);
  }
}

/** Requires a bigint if `sample` is one, and otherwise a whole number within ±2^53. Neither may be below `low`. */
export function checkInteger(name: string, value: Numeric, sample: Numeric, low = -Infinity): void {
  checkType(name, value, sample, "bigints for every argument");
  if (typeof value !== "bigint") checkWhole(name, value, Math.max(low, -Number.MAX_SAFE_INTEGER));
  else if (value < low) throw new RangeError(`${name} is ${value}, expected at least ${low}`);
}

/** Returns the result of one operation, unless it is a number so large that it may have been rounded. */
export function exact<T extends Numeric>(name: string, result: T, twin: string): T {
  if (typeof result === "number" && !(Math.abs(result) <= Number.MAX_SAFE_INTEGER)) refuseInexact(name, result, twin);
  return result;
}

function refuseInexact(name: string, result: number, twin: string): never {
  throw new RangeError(`${name} is ${result}, and a number is exact only within ±2^53: use ${twin}`);
}
