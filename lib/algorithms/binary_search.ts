/**
 * Binary search, in a sorted array or over whole numbers. Each call is O(log n). That the items are sorted, or that the
 * condition changes only once, is not checked: it would take O(n).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { firstTrue, lowerBound, upperBound } from "podium/algorithms/binary_search.ts";
 *
 * assertEquals([lowerBound([1, 3, 3, 7], 3), upperBound([1, 3, 3, 7], 3)], [1, 3]);
 * assertEquals(firstTrue(0, 1e15, (x) => x * x >= 1e12), 1e6);
 * assertEquals(firstTrue(0n, 10n ** 18n, (x) => x * x > 10n ** 34n), 100000000000000001n);
 * ```
 *
 * @module
 */
import { checkInteger, like, minus, type Numeric, oneLike, plus, quotient } from "./_arithmetic.ts";

/** The index of the first item that is at least `value`, or the length if there is none. Items must ascend. */
export function lowerBound<T extends number | bigint | string>(items: ArrayLike<T>, value: T): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (items[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the first item that is greater than `value`, or the length if there is none. Items must ascend. */
export function upperBound<T extends number | bigint | string>(items: ArrayLike<T>, value: T): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (value < items[middle]) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The least whole number from `low` up to, but not including, `high` for which `holds` is true, or `high` if there is
 * none. Once true, `holds` must stay true. Requires `low ≤ high`, both bigints or both within ±2^53.
 */
export function firstTrue(low: number, high: number, holds: (x: number) => boolean): number;
export function firstTrue(low: bigint, high: bigint, holds: (x: bigint) => boolean): bigint;
export function firstTrue<T extends Numeric>(low: T, high: T, holds: (x: T) => boolean): T {
  checkInteger("low", low, low);
  checkInteger("high", high, low);
  if (high < low) throw new RangeError(`high is ${high}, expected at least ${low}`);
  const two = like(low, 2);
  while (low < high) {
    const middle = plus(low, quotient(minus(high, low), two));
    if (holds(middle)) high = middle;
    else low = plus(middle, oneLike(low));
  }
  return low;
}
