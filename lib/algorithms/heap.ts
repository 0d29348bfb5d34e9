import { Container, type Items } from "./_container.ts";

/**
 * A binary heap (priority queue). `compare` is as for `sort`, and the item that would sort first comes out first.
 * Equal items come out in no set order.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Heap } from "podium/algorithms/heap.ts";
 *
 * const heap = new Heap<number>((a, b) => a - b, [5, 2, 8]); // `b - a` gives the largest first
 * heap.push(3);
 * assertEquals([heap.pop(), heap.peek(), heap.size], [2, 3, 3]);
 * ```
 */
export class Heap<T> extends Container<T> {
  private readonly compare: (a: T, b: T) => number;
  private readonly items: T[];

  /** A heap of a copy of `items`. O(n). */
  constructor(compare: (a: T, b: T) => number, items: Items<T> = []) {
    super();
    this.compare = compare;
    this.items = Array.from(items);
    for (let i = (this.items.length >> 1) - 1; i >= 0; i--) this.sink(i, this.items[i]);
  }

  /** The number of items. */
  get size(): number {
    return this.items.length;
  }

  /** Adds an item. O(log n). */
  push(item: T): void {
    this.items.push(item);
    this.rise(this.items.length - 1, 0, item);
  }

  /** The first item. Requires that there is one. O(1). */
  peek(): T {
    if (this.items.length === 0) throw new RangeError("the heap is empty");
    return this.items[0];
  }

  /** Removes and returns the first item. Requires that there is one. O(log n). */
  pop(): T {
    const first = this.peek();
    const last = this.items.pop()!;
    if (this.items.length > 0) this.sink(0, last);
    return first;
  }

  /** Removes every item. */
  clear(): void {
    this.items.length = 0;
  }

  /** The items in order. The heap keeps them. O(n log n). */
  *[Symbol.iterator](): Generator<T> {
    for (const item of this.items.slice().sort(this.compare)) yield item;
  }

  /** Puts `item` in the hole at `index`, or above it as far up as `top`. */
  private rise(index: number, top: number, item: T): void {
    const items = this.items;
    while (index > top) {
      const parent = (index - 1) >> 1;
      if (!(this.compare(item, items[parent]) < 0)) break;
      items[index] = items[parent];
      index = parent;
    }
    items[index] = item;
  }

  /** Puts `item` in the hole at `top`, or below it. Most belong near the bottom, so the hole goes there first. */
  private sink(top: number, item: T): void {
    const items = this.items;
    let index = top;
    for (let child = 2 * index + 1; child < items.length; child = 2 * index + 1) {
      if (child + 1 < items.length) child += this.compare(items[child + 1], items[child]) < 0 ? 1 : 0;
      items[index] = items[child];
      index = child;
    }
    this.rise(index, top, item);
  }
}
