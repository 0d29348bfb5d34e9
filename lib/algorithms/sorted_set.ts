/**
 * Items kept in order, with ranks: what `std::set`, `std::multiset` and an order-statistic tree give in C++.
 * `compare` is as for `sort`; items are equal when it returns 0.
 *
 * The items lie in a list of short sorted arrays. A query is O(log n). A change is O(log n), a move of at most 512 items,
 * and amortised O(n / 65536) to keep the list.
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
 * assertEquals(bag.toArray(), [10, 30, 30]);
 * ```
 *
 * @module
 */
import { indexFromEither } from "../kit/_checks.ts";
import { FenwickTree } from "./fenwick_tree.ts";

/** A block that reaches twice this length is split. */
const BLOCK_LENGTH = 256;

/** What a set and a multiset share. */
class SortedItems<T> {
  private readonly compare: (a: T, b: T) => number;
  private readonly distinct: boolean;
  /** No block is empty. */
  private readonly blocks: T[][] = [];
  /** The last item of each block. */
  private readonly lasts: T[] = [];
  /** The blocks' lengths. When blocks come or go it is stale, until a rank is next needed. */
  private lengths: FenwickTree = new FenwickTree(0);
  private stale = true;
  private total = 0;

  constructor(compare: (a: T, b: T) => number, items: ArrayLike<T>, distinct: boolean) {
    this.compare = compare;
    this.distinct = distinct;
    const sorted: T[] = [];
    for (let i = 0; i < items.length; i++) sorted.push(items[i]);
    for (const item of sorted.sort(compare)) {
      const last = this.blocks.length - 1;
      if (distinct && last >= 0 && !(compare(this.lasts[last], item) < 0)) continue;
      if (this.total % BLOCK_LENGTH === 0) {
        this.blocks.push([item]);
        this.lasts.push(item);
      } else {
        this.blocks[last].push(item);
        this.lasts[last] = item;
      }
      this.total++;
    }
  }

  /** The number of items. */
  get size(): number {
    return this.total;
  }

  /** Adds an item, unless this is a set that has an equal one. Says whether it did. */
  add(item: T): boolean {
    if (this.total === 0) {
      this.blocks.push([item]);
      this.lasts.push(item);
      this.stale = true;
      this.total = 1;
      return true;
    }
    const at = Math.min(this.countBelow(this.lasts, item), this.blocks.length - 1);
    const block = this.blocks[at];
    const index = this.countBelow(block, item);
    if (this.distinct && index < block.length && !(this.compare(item, block[index]) < 0)) return false;
    block.splice(index, 0, item);
    this.resized(at, 1);
    return true;
  }

  /** Removes one item equal to `item`. Says whether there was one. */
  delete(item: T): boolean {
    const at = this.countBelow(this.lasts, item);
    if (at === this.blocks.length) return false;
    const block = this.blocks[at];
    const index = this.countBelow(block, item);
    if (this.compare(item, block[index]) < 0) return false;
    block.splice(index, 1);
    this.resized(at, -1);
    return true;
  }

  /** Whether there is an item equal to `item`. */
  has(item: T): boolean {
    const at = this.countBelow(this.lasts, item);
    if (at === this.blocks.length) return false;
    return !(this.compare(item, this.blocks[at][this.countBelow(this.blocks[at], item)]) < 0);
  }

  /** The number of items equal to `item`. */
  count(item: T): number {
    const at = this.countUpTo(this.lasts, item);
    const upTo = at === this.blocks.length ? this.total : this.startOf(at) + this.countUpTo(this.blocks[at], item);
    return upTo - this.rank(item);
  }

  /** The number of items less than `item`. */
  rank(item: T): number {
    const at = this.countBelow(this.lasts, item);
    return at === this.blocks.length ? this.total : this.startOf(at) + this.countBelow(this.blocks[at], item);
  }

  /** The item of rank `index`: 0 is the least, and -1 the greatest. Requires that there is one. */
  at(index: number): T {
    const rank = indexFromEither(index, this.total);
    const at = this.blockOf(rank);
    return this.blocks[at][rank - this.startOf(at)];
  }

  /** Removes and returns the item that {@linkcode SortedItems.at} gives. */
  deleteAt(index: number): T {
    const rank = indexFromEither(index, this.total);
    const at = this.blockOf(rank);
    const item = this.blocks[at].splice(rank - this.startOf(at), 1)[0];
    this.resized(at, -1);
    return item;
  }

  /** The least item that is at least `item`, if any. */
  ceiling(item: T): T | undefined {
    const at = this.countBelow(this.lasts, item);
    return at === this.blocks.length ? undefined : this.blocks[at][this.countBelow(this.blocks[at], item)];
  }

  /** The least item that is greater than `item`, if any. */
  higher(item: T): T | undefined {
    const at = this.countUpTo(this.lasts, item);
    return at === this.blocks.length ? undefined : this.blocks[at][this.countUpTo(this.blocks[at], item)];
  }

  /** The greatest item that is at most `item`, if any. */
  floor(item: T): T | undefined {
    const at = this.countUpTo(this.lasts, item);
    return this.before(at, at === this.blocks.length ? 0 : this.countUpTo(this.blocks[at], item));
  }

  /** The greatest item that is less than `item`, if any. */
  lower(item: T): T | undefined {
    const at = this.countBelow(this.lasts, item);
    return this.before(at, at === this.blocks.length ? 0 : this.countBelow(this.blocks[at], item));
  }

  /** Removes every item. */
  clear(): void {
    this.blocks.length = 0;
    this.lasts.length = 0;
    this.total = 0;
  }

  /** The items in order. O(n). */
  toArray(): T[] {
    const items: T[] = [];
    for (const block of this.blocks) for (const item of block) items.push(item);
    return items;
  }

  private countBelow(items: T[], item: T): number {
    let low = 0;
    for (let high = items.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.compare(items[middle], item) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private countUpTo(items: T[], item: T): number {
    let low = 0;
    for (let high = items.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.compare(item, items[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** The item before place `index` of block `at`. */
  private before(at: number, index: number): T | undefined {
    if (index > 0) return this.blocks[at][index - 1];
    return at > 0 ? this.lasts[at - 1] : undefined;
  }

  /** The rank of the first item of block `at`. The two end blocks need no tree. */
  private startOf(at: number): number {
    if (at === 0) return 0;
    if (at === this.blocks.length - 1) return this.total - this.blocks[at].length;
    return this.freshLengths().sum(0, at) | 0;
  }

  private blockOf(rank: number): number {
    if (rank < this.blocks[0].length) return 0;
    const last = this.blocks.length - 1;
    return rank >= this.startOf(last) ? last : this.freshLengths().maxPrefix(rank);
  }

  private freshLengths(): FenwickTree {
    if (this.stale) this.lengths = new FenwickTree(this.blocks.map((block) => block.length));
    this.stale = false;
    return this.lengths;
  }

  /** Restores the invariants after block `at` gained or lost an item. */
  private resized(at: number, change: number): void {
    const block = this.blocks[at];
    this.total += change;
    if (block.length === 0) {
      this.blocks.splice(at, 1);
      this.lasts.splice(at, 1);
      this.stale = true;
      return;
    }
    this.lasts[at] = block[block.length - 1];
    if (block.length === 2 * BLOCK_LENGTH) {
      this.lasts.splice(at, 0, block[BLOCK_LENGTH - 1]);
      this.blocks.splice(at + 1, 0, block.splice(BLOCK_LENGTH, BLOCK_LENGTH));
      this.stale = true;
    }
    if (!this.stale) this.lengths.add(at, change);
  }
}

/** Distinct items in order. */
export class SortedSet<T> extends SortedItems<T> {
  /** A set of `items`, without their repeats. O(n log n). */
  constructor(compare: (a: T, b: T) => number, items: ArrayLike<T> = []) {
    super(compare, items, true);
  }
}

/** Items in order, where equal ones may repeat. */
export class SortedMultiset<T> extends SortedItems<T> {
  /** A multiset of `items`. O(n log n). */
  constructor(compare: (a: T, b: T) => number, items: ArrayLike<T> = []) {
    super(compare, items, false);
  }
}
