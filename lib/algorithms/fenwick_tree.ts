/**
 * A Fenwick tree (binary indexed tree): an array with sums over ranges. Each call is O(log n).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { BigFenwickTree, FenwickTree } from "podium/algorithms/fenwick_tree.ts";
 *
 * const tree = new FenwickTree([3, 1, 4, 1, 5]);
 * tree.add(2, 10);
 * assertEquals([tree.sum(1, 4), [...tree]], [16, [3, 1, 14, 1, 5]]);
 * assertEquals(new BigFenwickTree([10n ** 18n, 1n]).sum(0, 2), 1000000000000000001n);
 * ```
 *
 * @module
 */
import { checkIndex, checkRange, checkSize } from "../kit/_checks.ts";
import { checkType, exact, filled, minus, type Numeric, plus, type Store } from "./_arithmetic.ts";
import { Container } from "./_container.ts";

const TWIN = "BigFenwickTree";

class PrefixSums<T extends Numeric> extends Container<T> {
  private readonly zero: T;
  /** Entry `i` sums the `i & -i` items that end just before index `i`. */
  private readonly sums: Store<T>;

  constructor(items: number | ArrayLike<T>, zero: T) {
    super();
    const length = typeof items === "number" ? items : items.length;
    checkSize(length);
    const sums = filled(length + 1, zero);
    this.zero = zero;
    this.sums = sums;
    if (typeof items === "number") return;
    for (let i = 1; i <= length; i++) {
      checkType("an item", items[i - 1], zero, TWIN);
      sums[i] = add(sums[i], items[i - 1]);
      const parent = i + (i & -i);
      if (parent <= length) sums[parent] = add(sums[parent], sums[i]);
    }
  }

  /** Adds `amount` to the item at `index`. */
  add(index: number, amount: T): void {
    const sums = this.sums;
    checkIndex(index, sums.length - 1);
    checkType("the amount", amount, this.zero, TWIN);
    for (let i = index + 1; i < sums.length; i += i & -i) sums[i] = add(sums[i], amount);
  }

  /** The sum of the items from `left` up to, but not including, `right`. */
  sum(left: number, right: number): T {
    checkRange(left, right, this.sums.length - 1);
    return exact("a sum", minus(this.prefix(right), this.prefix(left)), TWIN);
  }

  /** The largest `right` with `sum(0, right) ≤ limit`. Requires that neither `limit` nor any item is negative. */
  maxPrefix(limit: T): number {
    if (!(limit >= this.zero)) throw new RangeError(`the limit is ${limit}, expected at least 0`);
    const sums = this.sums;
    let right = 0;
    let sum = this.zero;
    for (let step = 1 << (31 - Math.clz32(sums.length)); step > 0; step >>= 1) {
      if (right + step >= sums.length || plus(sum, sums[right + step]) > limit) continue;
      right += step;
      sum = add(sum, sums[right]);
    }
    return right;
  }

  *[Symbol.iterator](): Generator<T> {
    for (let i = 1; i < this.sums.length; i++) yield this.sum(i - 1, i);
  }

  private prefix(length: number): T {
    let sum = this.zero;
    for (let i = length; i > 0; i &= i - 1) sum = add(sum, this.sums[i]);
    return sum;
  }
}

function add<T extends Numeric>(a: T, b: T): T {
  return exact("a sum", plus(a, b), TWIN);
}

/** A Fenwick tree of numbers. Requires that the sum of every range stays within ±2^53. */
export class FenwickTree extends PrefixSums<number> {
  /** A tree of that many zeros, or of the given items. O(n). */
  constructor(items: number | ArrayLike<number>) {
    super(items, 0);
  }
}

/** A Fenwick tree of bigints. */
export class BigFenwickTree extends PrefixSums<bigint> {
  /** A tree of that many zeros, or of the given items. O(n). */
  constructor(items: number | ArrayLike<bigint>) {
    super(items, 0n);
  }
}
