/** `Number`, and the global functions on numbers. */
import { primitiveOf, toInteger, unboxed } from "./conversions.ts";
import { localeText } from "./locale.ts";
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

export function parseFloat(text: Any): number {
  return native.parseFloat(`${text}`);
}

export function parseInt(text: Any, radix?: Any): number {
  return native.parseInt(`${text}`, radix === undefined ? 0 : +radix);
}

export function isNaN(value: Any): boolean {
  return Number.isNaN(+value);
}

export function isFinite(value: Any): boolean {
  return Number.isFinite(+value);
}

export class Number {
  static readonly MAX_SAFE_INTEGER = 9007199254740991;
  static readonly MIN_SAFE_INTEGER = -9007199254740991;
  static readonly MAX_VALUE = 1.7976931348623157e308;
  static readonly MIN_VALUE = 5e-324;
  static readonly EPSILON = 2.220446049250313e-16;
  static readonly POSITIVE_INFINITY = Infinity;
  static readonly NEGATIVE_INFINITY = -Infinity;
  static readonly NaN = NaN;
  static readonly parseFloat = parseFloat;
  static readonly parseInt = parseInt;

  $primitive: number;

  constructor(value?: Any) {
    this.$primitive = arguments.length === 0 ? 0 : Number.$call(value);
  }

  static $call(value?: Any): number {
    if (arguments.length === 0) return 0;
    const primitive = primitiveOf(value, "number");
    return typeof primitive === "bigint" ? native.fromBigint(primitive) : +primitive;
  }

  static isNaN(value: Any): boolean {
    return typeof value === "number" && value !== value;
  }

  static isFinite(value: Any): boolean {
    return typeof value === "number" && native.abs(value) < Infinity;
  }

  static isInteger(value: Any): boolean {
    return typeof value === "number" && native.isInteger(value);
  }

  static isSafeInteger(value: Any): boolean {
    return typeof value === "number" && native.isInteger(value) && native.abs(value) <= Number.MAX_SAFE_INTEGER;
  }

  toString(radix?: Any): string {
    const value = thisValue(this);
    return radix === undefined || native.isConstant(radix, 10) ? `${value}` : native.textInRadix(value, toRadix(radix));
  }

  toFixed(decimals?: Any): string {
    const value = thisValue(this);
    const count = toInteger(decimals);
    if (count < 0 || count > 100) {
      native.fail(Failure.RangeError, "toFixed() digits argument must be between 0 and 100");
    }
    return native.toFixed(value, count);
  }

  toExponential(decimals?: Any): string {
    const value = thisValue(this);
    const count = toInteger(decimals);
    if (!Number.isFinite(value)) return `${value}`;
    if (count < 0 || count > 100) native.fail(Failure.RangeError, "toExponential() argument must be between 0 and 100");
    return native.toExponential(value, decimals === undefined ? -1 : count);
  }

  toPrecision(digits?: Any): string {
    const value = thisValue(this);
    const count = toInteger(digits);
    if (digits === undefined || !Number.isFinite(value)) return `${value}`;
    if (count < 1 || count > 100) native.fail(Failure.RangeError, "toPrecision() argument must be between 1 and 100");
    return native.toPrecision(value, count);
  }

  toLocaleString(locale?: Any, options?: Any): string {
    return localeText(thisValue(this), locale, options);
  }

  valueOf(): number {
    return thisValue(this);
  }
}

export function toRadix(value: Any): number {
  const radix = toInteger(value);
  if (radix < 2 || radix > 36) native.fail(Failure.RangeError, "toString() radix must be between 2 and 36");
  return radix;
}

/** The prototype is itself a box. */
function thisValue(receiver: Any): number {
  return receiver === Number.prototype ? 0 : unboxed(receiver, "number");
}
