/**
 * Items kept in order, with ranks: what `std::set`, `std::multiset` and an order-statistic tree give in C++.
 * `compare` is as for `sort`; items are equal when it returns 0.
 *
 * A query is O(log n). A change is O(log n), a move of at most 512 items, and amortised O(n / 65536).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { SortedMultiset, SortedSet } from "podium/algorithms/sorted_set.ts";
 *
 * const set = new SortedSet<number>((a, b) => a - b, [30, 10, 30]);
 * set.add(20);
 * assertEquals([set.rank(30), set.at(-1), set.ceiling(11), set.lower(10)], [2, 30, 20, undefined]);
 *
 * const bag = new SortedMultiset<number>((a, b) => a - b, [30, 10, 30, 30]);
 * bag.delete(30);
 * assertEquals([...bag], [10, 30, 30]);
 * ```
 *
 * @module
 */
import type { Items } from "./_container.ts";
import { SortedBlocks } from "./_sorted_blocks.ts";

/** What a set and a multiset share: each item is its own key. */
class SortedItems<T> extends SortedBlocks<T, T> {
  /** Adds an item, unless this is a set that has an equal one. Says whether it did. */
  add(item: T): boolean {
    return this.insert(item, false);
  }

  /** The number of items equal to `item`. */
  count(item: T): number {
    return this.rankAfter(item) - this.rank(item);
  }

  protected keyOf(item: T): T {
    return item;
  }
}

/** Distinct items in order. */
export class SortedSet<T> extends SortedItems<T> {
  /** A set of `items`, without their repeats. O(n log n). */
  constructor(compare: (a: T, b: T) => number, items: Items<T> = []) {
    super(compare, true);
    this.load(items);
  }
}

/** Items in order, where equal ones may repeat. */
export class SortedMultiset<T> extends SortedItems<T> {
  /** A multiset of `items`. O(n log n). */
  constructor(compare: (a: T, b: T) => number, items: Items<T> = []) {
    super(compare, false);
    this.load(items);
  }
}
