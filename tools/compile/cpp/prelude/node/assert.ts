/** `node:assert`. */
import { isDeepEqual, isLooselyEqual } from "../equality.ts";
import type { Any, Native } from "../native.ts";

declare const native: Native;

export class AssertionError extends Error {
  code = "ERR_ASSERTION";

  $errorName(): string {
    return "AssertionError";
  }
}

export function fail(message: Any = "Failed"): never {
  throw message instanceof Error ? message : new AssertionError(message);
}

export function ok(value: Any, message: Any = "The expression evaluated to a falsy value"): void {
  if (!value) fail(message);
}

export function equal(a: Any, b: Any, message: Any = "Expected values to be loosely equal"): void {
  ok(isLooselyEqual(a, b), message);
}

export function notEqual(a: Any, b: Any, message: Any = "Expected values to be loosely unequal"): void {
  ok(!isLooselyEqual(a, b), message);
}

export function strictEqual(a: Any, b: Any, message: Any = "Expected values to be strictly equal"): void {
  ok(Object.is(a, b), message);
}

export function notStrictEqual(a: Any, b: Any, message: Any = "Expected values to be strictly unequal"): void {
  ok(!Object.is(a, b), message);
}

export function deepEqual(a: Any, b: Any, message: Any = "Expected values to be loosely deep-equal"): void {
  ok(isDeepEqual(a, b, false), message);
}

export function notDeepEqual(a: Any, b: Any, message: Any = "Expected values not to be loosely deep-equal"): void {
  ok(!isDeepEqual(a, b, false), message);
}

export function deepStrictEqual(a: Any, b: Any, message: Any = "Expected values to be strictly deep-equal"): void {
  ok(isDeepEqual(a, b, true), message);
}

export function notDeepStrictEqual(a: Any, b: Any, message: Any = "Expected values not to be deep-equal"): void {
  ok(!isDeepEqual(a, b, true), message);
}

export function match(text: string, pattern: RegExp, message: Any = "The input did not match"): void {
  ok(pattern.test(text), message);
}

export function throws(action: () => void, expected?: Any): void {
  try {
    action();
  } catch (error) {
    if (!isExpected(error, expected)) throw error;
    return;
  }
  fail("Missing expected exception.");
}

/** `expected` is a class, a test, a pattern, the properties that the error has, or only a message. */
function isExpected(error: Any, expected: Any): boolean {
  if (typeof expected === "function") return native.isClass(expected) ? error instanceof expected : expected(error);
  if (expected instanceof RegExp) return expected.test(`${error}`);
  return typeof expected !== "object" ||
    Object.keys(expected).every((key) => isDeepEqual(error[key], expected[key], true));
}

const common = {
  AssertionError,
  fail,
  ok,
  strictEqual,
  notStrictEqual,
  deepStrictEqual,
  notDeepStrictEqual,
  match,
  throws,
};

export const strict: Any = Object.assign((value: Any, message?: Any) => ok(value, message), common, {
  equal: strictEqual,
  notEqual: notStrictEqual,
  deepEqual: deepStrictEqual,
  notDeepEqual: notDeepStrictEqual,
});

const assert: Any = Object.assign((value: Any, message?: Any) => ok(value, message), common, {
  equal,
  notEqual,
  deepEqual,
  notDeepEqual,
  strict,
});

export default assert;
