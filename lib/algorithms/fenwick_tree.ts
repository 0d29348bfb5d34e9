import { checkIndex, checkRange, checkSize } from "../kit/_checks.ts";

/**
 * A Fenwick tree (binary indexed tree): an array of numbers with sums over ranges. Each call is O(log n).
 * Sums of whole numbers are exact while the sum of every range stays within ±2^53.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { FenwickTree } from "podium/algorithms/fenwick_tree.ts";
 *
 * const tree = new FenwickTree([3, 1, 4, 1, 5]);
 * tree.add(2, 10);
 * assertEquals(tree.sum(1, 4), 16);
 * ```
 */
export class FenwickTree {
  /** Entry `i` sums the `i & -i` items that end just before index `i`. */
  private readonly sums: Float64Array;

  /** A tree of that many zeros, or of the given items. O(n). */
  constructor(items: number | ArrayLike<number>) {
    const length = typeof items === "number" ? items : items.length;
    checkSize(length);
    const sums = new Float64Array(length + 1);
    this.sums = sums;
    if (typeof items === "number") return;
    for (let i = 1; i <= length; i++) {
      sums[i] += items[i - 1];
      const parent = i + (i & -i);
      if (parent <= length) sums[parent] += sums[i];
    }
  }

  /** Adds `amount` to the item at `index`. */
  add(index: number, amount: number): void {
    const sums = this.sums;
    checkIndex(index, sums.length - 1);
    for (let i = index + 1; i < sums.length; i += i & -i) sums[i] += amount;
  }

  /** The sum of the items from `left` up to, but not including, `right`. */
  sum(left: number, right: number): number {
    checkRange(left, right, this.sums.length - 1);
    return this.prefix(right) - this.prefix(left);
  }

  /** The largest `right` with `sum(0, right) ≤ limit`. Requires that neither `limit` nor any item is negative. */
  maxPrefix(limit: number): number {
    if (!(limit >= 0)) throw new RangeError(`the limit is ${limit}, expected at least 0`);
    const sums = this.sums;
    let right = 0;
    let sum = 0;
    for (let step = 1 << (31 - Math.clz32(sums.length)); step > 0; step >>= 1) {
      if (right + step >= sums.length || sum + sums[right + step] > limit) continue;
      right += step;
      sum += sums[right];
    }
    return right;
  }

  private prefix(length: number): number {
    let sum = 0;
    for (let i = length; i > 0; i &= i - 1) sum += this.sums[i];
    return sum;
  }
}
