import { checkRange } from "../kit/_checks.ts";
import { Container, type Items } from "./_container.ts";

/** Items are taken in blocks of 16, which makes the table smaller than the array. */
const BLOCK_BITS = 4;
const BLOCK_LENGTH = 1 << BLOCK_BITS;

/**
 * A disjoint sparse table: products over the ranges of an array that does not change. `op` is associative, with identity
 * `e`, and must not change its arguments. It need not be idempotent, so sums serve as well as minimums.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { SparseTable } from "podium/algorithms/sparse_table.ts";
 *
 * const table = new SparseTable<number>((a, b) => Math.min(a, b), Infinity, [3, 1, 4, 1, 5]);
 * assertEquals([table.prod(0, 3), table.prod(4, 5), table.prod(2, 2)], [1, 5, Infinity]);
 * ```
 */
export class SparseTable<S> extends Container<S> {
  private readonly op: (a: S, b: S) => S;
  private readonly e: S;
  private readonly items: S[];
  /** The product from the start of an item's block through the item, and from the item to the end of its block. */
  private readonly prefixes: S[];
  private readonly suffixes: S[];
  /** Level `k` cuts the blocks into runs of 2^(k + 1), and holds the product between each block and its run's middle. */
  private readonly levels: S[][] = [];

  /** A table of a copy of `items`. O(n + n log n / 16). */
  constructor(op: (a: S, b: S) => S, e: S, items: Items<S>) {
    super();
    this.op = op;
    this.e = e;
    this.items = Array.from(items);
    const n = this.items.length;
    const prefixes = this.prefixes = this.items.slice();
    const suffixes = this.suffixes = this.items.slice();
    for (let i = 1; i < n; i++) if (i % BLOCK_LENGTH !== 0) prefixes[i] = op(prefixes[i - 1], prefixes[i]);
    for (let i = n - 1; i > 0; i--) if (i % BLOCK_LENGTH !== 0) suffixes[i - 1] = op(suffixes[i - 1], suffixes[i]);
    const blocks = Array.from({ length: n >> BLOCK_BITS }, (_, block) => suffixes[block << BLOCK_BITS]);
    for (let half = 1; half < blocks.length; half *= 2) {
      const level = blocks.slice();
      for (let middle = half; middle < level.length; middle += 2 * half) {
        for (let i = middle - 2; i >= middle - half; i--) level[i] = op(level[i], level[i + 1]);
        for (let i = middle + 1; i < Math.min(middle + half, level.length); i++) level[i] = op(level[i - 1], level[i]);
      }
      this.levels.push(level);
    }
  }

  /** The product of the items from `left` up to, but not including, `right`. O(1): 3 calls of `op`, or 16 if short. */
  prod(left: number, right: number): S {
    checkRange(left, right, this.items.length);
    // The blocks that lie strictly between those of the two ends.
    const first = (left >> BLOCK_BITS) + 1;
    const last = ((right - 1) >> BLOCK_BITS) - 1;
    if (first > last + 1) {
      let product = this.e;
      for (let i = left; i < right; i++) product = this.op(product, this.items[i]);
      return product;
    }
    let front = this.suffixes[left];
    if (first === last) {
      front = this.op(front, this.suffixes[first << BLOCK_BITS]);
    } else if (first < last) {
      const level = this.levels[31 - Math.clz32(first ^ last)];
      front = this.op(front, this.op(level[first], level[last]));
    }
    return this.op(front, this.prefixes[right - 1]);
  }

  *[Symbol.iterator](): Generator<S> {
    for (const item of this.items) yield item;
  }
}
