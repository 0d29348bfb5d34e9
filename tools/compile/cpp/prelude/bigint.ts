/** `BigInt`. */
import { describe, primitiveOf, toIndex, unboxed } from "./conversions.ts";
import { localeText } from "./locale.ts";
import { type Any, Failure, type Native } from "./native.ts";
import { toRadix } from "./number.ts";

declare const native: Native;

/** ToBigInt. */
export function toBigint(value: Any): bigint {
  const primitive = primitiveOf(value, "number");
  if (typeof primitive === "bigint") return primitive;
  if (typeof primitive === "string") return native.parseBigint(primitive);
  if (typeof primitive === "boolean") return primitive ? 1n : 0n;
  native.fail(Failure.TypeError, `Cannot convert ${describe(primitive)} to a BigInt`);
}

/** StringToBigInt, with NaN for a text that is none. */
export function bigintOrNaN(text: string): bigint | number {
  const has = (letter: string) => native.indexOf(text, letter, 0) >= 0;
  const hasExponent = (has("e") || has("E")) && !has("x") && !has("X");
  return Number.isNaN(+text) || has(".") || has("I") || hasExponent ? NaN : native.parseBigint(text);
}

/** A literal width is passed on as it is, since it decides how the result is stored. */
function toWidth(bits: Any): number {
  return typeof bits === "number" && native.isConstant(bits, bits) && native.isInteger(bits) && bits >= 0 &&
      bits < 2 ** 53
    ? bits
    : toIndex(bits, "Invalid value: not (convertible to) a safe integer");
}

export class BigInt {
  constructor() {
    native.fail(Failure.TypeError, "BigInt is not a constructor");
  }

  static $call(value: Any): bigint {
    const primitive = primitiveOf(value, "number");
    return typeof primitive === "number" ? native.toBigint(primitive) : toBigint(primitive);
  }

  static asUintN(bits: Any, value: Any): bigint {
    return native.asUintN(toWidth(bits), toBigint(value));
  }

  static asIntN(bits: Any, value: Any): bigint {
    return native.asIntN(toWidth(bits), toBigint(value));
  }

  toString(radix?: Any): string {
    const value = unboxed(this, "bigint");
    return radix === undefined || native.isConstant(radix, 10)
      ? `${value}`
      : native.bigintInRadix(value, toRadix(radix));
  }

  toLocaleString(locale?: Any, options?: Any): string {
    return localeText(unboxed(this, "bigint"), locale, options);
  }

  valueOf(): bigint {
    return unboxed(this, "bigint");
  }

  get [Symbol.toStringTag](): string {
    return "BigInt";
  }
}
