import { indexFromEither } from "../kit/_checks.ts";
import { Container, type Items } from "./_container.ts";
import { FenwickTree } from "./fenwick_tree.ts";

/** A block that reaches twice this length is split. */
const BLOCK_LENGTH = 256;

/** Items of type `T` in the order of their keys, in a list of short sorted arrays. */
export abstract class SortedBlocks<K, T> extends Container<T> {
  protected readonly compare: (a: K, b: K) => number;
  private readonly distinct: boolean;
  /** No block is empty. */
  private readonly blocks: T[][] = [];
  /** The last item of each block. */
  private readonly lasts: T[] = [];
  /** The blocks' lengths. When blocks come or go it is stale, until a rank is next needed. */
  private lengths: FenwickTree = new FenwickTree(0);
  private stale = true;
  private total = 0;
  /** Counts the insertions and removals, so that a loop can tell that it has lost its place. */
  private changes = 0;

  constructor(compare: (a: K, b: K) => number, distinct: boolean) {
    super();
    this.compare = compare;
    this.distinct = distinct;
  }

  /** The number of items. */
  get size(): number {
    return this.total;
  }

  /** Removes one item with that key. Says whether there was one. */
  delete(key: K): boolean {
    const at = this.countBelow(this.lasts, key);
    if (at === this.blocks.length) return false;
    const block = this.blocks[at];
    const index = this.countBelow(block, key);
    if (this.compare(key, this.keyOf(block[index])) < 0) return false;
    block.splice(index, 1);
    this.resized(at, -1);
    return true;
  }

  /** Whether there is an item with that key. */
  has(key: K): boolean {
    const at = this.countBelow(this.lasts, key);
    if (at === this.blocks.length) return false;
    return !(this.compare(key, this.keyOf(this.blocks[at][this.countBelow(this.blocks[at], key)])) < 0);
  }

  /** The number of items less than `key`. */
  rank(key: K): number {
    const at = this.countBelow(this.lasts, key);
    return at === this.blocks.length ? this.total : this.startOf(at) + this.countBelow(this.blocks[at], key);
  }

  /** The item of rank `index`: 0 is the least, and -1 the greatest. Requires that there is one. */
  at(index: number): T {
    const rank = indexFromEither(index, this.total);
    const at = this.blockOf(rank);
    return this.blocks[at][rank - this.startOf(at)];
  }

  /** Removes and returns the item that {@linkcode SortedBlocks.at} gives. */
  deleteAt(index: number): T {
    const rank = indexFromEither(index, this.total);
    const at = this.blockOf(rank);
    const item = this.blocks[at].splice(rank - this.startOf(at), 1)[0];
    this.resized(at, -1);
    return item;
  }

  /** The least item that is at least `key`, if any. */
  ceiling(key: K): T | undefined {
    const at = this.countBelow(this.lasts, key);
    return at === this.blocks.length ? undefined : this.blocks[at][this.countBelow(this.blocks[at], key)];
  }

  /** The least item that is greater than `key`, if any. */
  higher(key: K): T | undefined {
    const at = this.countUpTo(this.lasts, key);
    return at === this.blocks.length ? undefined : this.blocks[at][this.countUpTo(this.blocks[at], key)];
  }

  /** The greatest item that is at most `key`, if any. */
  floor(key: K): T | undefined {
    const at = this.countUpTo(this.lasts, key);
    return this.before(at, at === this.blocks.length ? 0 : this.countUpTo(this.blocks[at], key));
  }

  /** The greatest item that is less than `key`, if any. */
  lower(key: K): T | undefined {
    const at = this.countBelow(this.lasts, key);
    return this.before(at, at === this.blocks.length ? 0 : this.countBelow(this.blocks[at], key));
  }

  /** Removes every item. */
  clear(): void {
    this.blocks.length = 0;
    this.lasts.length = 0;
    this.total = 0;
    this.changes++;
  }

  /** The items in order. Where keys are distinct, a loop may add and remove some: it goes on from the next key. */
  *[Symbol.iterator](): Generator<T> {
    let at = 0;
    let index = 0;
    while (at < this.blocks.length) {
      const item = this.blocks[at][index++];
      const changes = this.changes;
      yield item;
      if (changes !== this.changes) {
        if (!this.distinct) throw new RangeError("the multiset changed during a loop over it: loop over a copy");
        at = this.countUpTo(this.lasts, this.keyOf(item));
        index = at < this.blocks.length ? this.countUpTo(this.blocks[at], this.keyOf(item)) : 0;
      } else if (index === this.blocks[at].length) {
        at++;
        index = 0;
      }
    }
  }

  protected abstract keyOf(item: T): K;

  /** Takes in the first items. Where keys are distinct, the first of equal ones stays. O(n log n). */
  protected load(items: Items<T>): void {
    for (const item of Array.from(items).sort((a, b) => this.compare(this.keyOf(a), this.keyOf(b)))) {
      const last = this.blocks.length - 1;
      if (this.distinct && last >= 0 && !(this.compare(this.keyOf(this.lasts[last]), this.keyOf(item)) < 0)) continue;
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

  /** Says whether it added the item. Where keys are distinct and its own is there, it `replaces` that item or not. */
  protected insert(item: T, replaces: boolean): boolean {
    if (this.total === 0) {
      this.blocks.push([item]);
      this.lasts.push(item);
      this.stale = true;
      this.resized(0, 1);
      return true;
    }
    const key = this.keyOf(item);
    const at = Math.min(this.countBelow(this.lasts, key), this.blocks.length - 1);
    const block = this.blocks[at];
    const index = this.countBelow(block, key);
    if (this.distinct && index < block.length && !(this.compare(key, this.keyOf(block[index])) < 0)) {
      if (replaces) block[index] = item;
      this.lasts[at] = block[block.length - 1];
      return false;
    }
    block.splice(index, 0, item);
    this.resized(at, 1);
    return true;
  }

  /** The number of items that are at most `key`. */
  protected rankAfter(key: K): number {
    const at = this.countUpTo(this.lasts, key);
    return at === this.blocks.length ? this.total : this.startOf(at) + this.countUpTo(this.blocks[at], key);
  }

  private countBelow(items: T[], key: K): number {
    let low = 0;
    for (let high = items.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.compare(this.keyOf(items[middle]), key) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private countUpTo(items: T[], key: K): number {
    let low = 0;
    for (let high = items.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.compare(key, this.keyOf(items[middle])) < 0) high = middle;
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
    this.changes++;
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
