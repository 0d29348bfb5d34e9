/** The specification's conversions and checks of arguments. Each folds to nothing for a value of the expected type. */
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

export function isNegativeZero(value: number): boolean {
  return value === 0 && 1 / value < 0;
}

/** ToPrimitive of an object. */
export function toPrimitive(object: Any, hint: string): Any {
  const convert = object[Symbol.toPrimitive];
  if (native.isNullish(convert)) return ordinaryPrimitive(object, hint);
  const result = native.apply(convert, object, [hint]);
  if (native.isObject(result)) failToConvert();
  return result;
}

/** OrdinaryToPrimitive. */
export function ordinaryPrimitive(object: Any, hint: string): Any {
  const first = hint === "string" ? object.toString : object.valueOf;
  if (typeof first === "function") {
    const result = native.apply(first, object, []);
    if (!native.isObject(result)) return result;
  }
  const second = hint === "string" ? object.valueOf : object.toString;
  if (typeof second === "function") {
    const result = native.apply(second, object, []);
    if (!native.isObject(result)) return result;
  }
  failToConvert();
}

function failToConvert(): never {
  native.fail(Failure.TypeError, "Cannot convert object to primitive value");
}

/** ToPrimitive of any value. */
export function primitiveOf(value: Any, hint: string): Any {
  return native.isObject(value) ? toPrimitive(value, hint) : value;
}

/** ToObject. */
export function toObject(value: Any): Any {
  if (native.isNullish(value)) {
    native.fail(Failure.TypeError, "Cannot convert undefined or null to object");
  }
  if (typeof value === "object" || typeof value === "function") return value;
  if (typeof value === "string") return new String(value);
  const box = native.create(value.constructor.prototype);
  box.$primitive = value;
  return box;
}

/** The primitive that a method of `Number`, or of another such class, was called on. */
export function unboxed(value: Any, type: string): Any {
  const primitive = typeof value === "object" && value !== null ? value.$primitive : value;
  // deno-lint-ignore valid-typeof
  if (typeof primitive !== type) native.fail(Failure.TypeError, `The receiver is not a ${type}`);
  return primitive;
}

/** ToPropertyKey, except that a number stays one. */
export function toKey(value: Any): PropertyKey {
  const key = primitiveOf(value, "string");
  return typeof key === "symbol" || typeof key === "number" ? key : `${key}`;
}

/** ToIntegerOrInfinity, clamped to ±2^53. */
export function toInteger(value: Any): number {
  return value === undefined ? 0 : native.integer(+value);
}

/** ToLength. */
export function toLength(value: Any): number {
  return native.min(native.max(toInteger(value), 0), 2 ** 53 - 1);
}

/** ToIndex. `problem` is the message of the RangeError. */
export function toIndex(value: Any, problem: string): number {
  const index = toInteger(value);
  if (index < 0 || index >= 2 ** 53) native.fail(Failure.RangeError, problem);
  return index;
}

/** The nearest number from 0 to `limit`. */
export function clamp(index: number, limit: number): number {
  return native.min(native.max(index, 0), limit);
}

/** Where a range starts, as for `slice`: a negative index counts from the end. */
export function startOf(value: Any, length: number): number {
  if (value === undefined) return 0;
  const index = toInteger(value);
  return index < 0 ? native.max(length + index, 0) : native.min(index, length);
}

/** Where a range ends, as for `slice`. */
export function endOf(value: Any, length: number): number {
  return value === undefined ? length : startOf(value, length);
}

export function checkFunction(value: Any): void {
  if (typeof value !== "function") native.fail(Failure.TypeError, `${describe(value)} is not a function`);
}

export function checkObject(value: Any): void {
  if (!native.isObject(value)) native.fail(Failure.TypeError, `${describe(value)} is not an object`);
}

/** A value as an error's message names it. */
export function describe(value: Any): string {
  return native.isObject(value) ? "#<Object>" : String(value);
}
