import { unknownName, UsageError } from "../base/errors.ts";
import { shown } from "../base/places.ts";

/** Refuses a field of a problem's definition unless it is `valid`. */
export function demand(file: string, field: string, value: unknown, valid: boolean, expected: string): void {
  if (valid && value !== null) return;
  const found = value === undefined ? "missing" : JSON.stringify(value) ?? `a ${typeof value}`;
  throw new UsageError(`${shown(file)}: ${field} is ${found}, expected ${expected}`);
}

/** Refuses a value that is not an object, or has a key other than `known`. `field` is its name, or "" for the whole. */
export function demandKeys(file: string, field: string, value: unknown, known: readonly string[]): void {
  const isObject = typeof value === "object" && !Array.isArray(value);
  demand(file, field, value, isObject, `an object with ${known.join(", ")}`);
  const stray = Object.keys(value as object).find((key) => !known.includes(key));
  if (stray === undefined) return;
  throw new UsageError(`${shown(file)}: ${unknownName(field ? `key of ${field}` : "key", stray, known).message}`);
}
