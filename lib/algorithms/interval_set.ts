/**
 * A set of points on a line, kept as the fewest intervals. An interval `[left, right]` includes `left` and not `right`,
 * so two that touch become one. Each call is amortised O(log n) for n intervals.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { IntervalSet } from "podium/algorithms/interval_set.ts";
 *
 * const set = new IntervalSet();
 * set.add(0, 5);
 * set.add(5, 10);
 * set.delete(3, 4);
 * assertEquals([...set], [[0, 3], [4, 10]]);
 * assertEquals([set.has(3), set.mex(4), set.covered, set.intervalAt(7)], [false, 10, 9, [4, 10]]);
 * ```
 *
 * @module
 */
import { checkType, exact, minus, type Numeric, plus } from "./_arithmetic.ts";
import { Container } from "./_container.ts";
import { SortedMap } from "./sorted_map.ts";

const TWIN = "BigIntervalSet";

class Intervals<T extends Numeric> extends Container<readonly [T, T]> {
  /** From each left end to its right end. */
  private readonly ends: SortedMap<T, T> = new SortedMap<T, T>((a, b) => a < b ? -1 : a > b ? 1 : 0);
  private total: T;

  constructor(zero: T) {
    super();
    this.total = zero;
  }

  /** The number of intervals. */
  get size(): number {
    return this.ends.size;
  }

  /** The sum of their lengths. */
  get covered(): T {
    return this.total;
  }

  /** Adds the points from `left` up to, but not including, `right`. */
  add(left: T, right: T): void {
    this.checkEnds(left, right);
    if (left === right) return;
    for (let last = this.ends.floor(right); last !== undefined && last[1] >= left; last = this.ends.floor(right)) {
      this.drop(last[0], last[1]);
      if (last[0] < left) left = last[0];
      if (last[1] > right) right = last[1];
    }
    this.put(left, right);
  }

  /** Removes the points from `left` up to, but not including, `right`. */
  delete(left: T, right: T): void {
    this.checkEnds(left, right);
    if (left === right) return;
    for (let last = this.ends.lower(right); last !== undefined && last[1] > left; last = this.ends.lower(right)) {
      this.drop(last[0], last[1]);
      if (last[0] < left) this.put(last[0], left);
      if (last[1] > right) this.put(right, last[1]);
    }
  }

  /** The interval that holds `x`, if any. */
  intervalAt(x: T): readonly [T, T] | undefined {
    const interval = this.ends.floor(x);
    return interval !== undefined && x < interval[1] ? interval : undefined;
  }

  /** Whether `x` is in the set. */
  has(x: T): boolean {
    return this.intervalAt(x) !== undefined;
  }

  /** The least point from `x` on that is not in the set. */
  mex(x: T): T {
    const interval = this.intervalAt(x);
    return interval === undefined ? x : interval[1];
  }

  /** The intervals that share a point with the range from `left` to `right`, whole and in order. O(log n) for each. */
  overlapping(left: T, right: T): (readonly [T, T])[] {
    this.checkEnds(left, right);
    const intervals: (readonly [T, T])[] = [];
    if (left === right) return intervals;
    for (let last = this.ends.lower(right); last !== undefined && last[1] > left; last = this.ends.lower(last[0])) {
      intervals.push(last);
    }
    return intervals.reverse();
  }

  /** The intervals in order. */
  *[Symbol.iterator](): Generator<readonly [T, T]> {
    for (const interval of this.ends) yield interval;
  }

  private checkEnds(left: T, right: T): void {
    checkType("the left end", left, this.total, TWIN);
    checkType("the right end", right, this.total, TWIN);
    exact("the left end", left, TWIN);
    exact("the right end", right, TWIN);
    if (right < left) throw new RangeError(`the right end is ${right}, expected at least ${left}`);
  }

  private put(left: T, right: T): void {
    this.total = exact("the covered length", plus(this.total, minus(right, left)), TWIN);
    this.ends.set(left, right);
  }

  private drop(left: T, right: T): void {
    this.total = minus(this.total, minus(right, left));
    this.ends.delete(left);
  }
}

/** Intervals of numbers. Requires that their ends, and the sum of their lengths, are within ±2^53. */
export class IntervalSet extends Intervals<number> {
  constructor() {
    super(0);
  }
}

/** Intervals of bigints. */
export class BigIntervalSet extends Intervals<bigint> {
  constructor() {
    super(0n);
  }
}
