import { indexFromEither } from "../kit/_checks.ts";
import { Container, type Items } from "./_container.ts";

/**
 * A double-ended queue in a ring buffer. Each call is amortised O(1), where an array's `shift` and `unshift` are O(n).
 * Reading or removing an item requires that it is there.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Deque } from "podium/algorithms/deque.ts";
 *
 * const deque = new Deque<number>([2, 3]);
 * deque.pushFront(1);
 * assertEquals([deque.popBack(), deque.at(-1), [...deque]], [3, 2, [1, 2]]);
 * ```
 */
export class Deque<T> extends Container<T> {
  /** Its length is 0 or a power of two. */
  private ring: T[] = [];
  private head = 0;
  private count = 0;

  /** A deque of a copy of `items`. O(n). */
  constructor(items: Items<T> = []) {
    super();
    for (const item of Array.from(items)) this.pushBack(item);
  }

  /** The number of items. */
  get size(): number {
    return this.count;
  }

  /** Adds an item before the first. */
  pushFront(item: T): void {
    if (this.count === this.ring.length) this.grow(item);
    this.head = this.placeOf(-1);
    this.ring[this.head] = item;
    this.count++;
  }

  /** Adds an item after the last. */
  pushBack(item: T): void {
    if (this.count === this.ring.length) this.grow(item);
    this.ring[this.placeOf(this.count)] = item;
    this.count++;
  }

  /** Removes and returns the first item. */
  popFront(): T {
    const item = this.front();
    this.head = this.placeOf(1);
    this.count--;
    return item;
  }

  /** Removes and returns the last item. */
  popBack(): T {
    const item = this.back();
    this.count--;
    return item;
  }

  /** The first item. */
  front(): T {
    if (this.count === 0) throw new RangeError("the deque is empty");
    return this.ring[this.head];
  }

  /** The last item. */
  back(): T {
    if (this.count === 0) throw new RangeError("the deque is empty");
    return this.ring[this.placeOf(this.count - 1)];
  }

  /** The item at `index` from the front; a negative index counts from the back. */
  at(index: number): T {
    return this.ring[this.placeOf(indexFromEither(index, this.count))];
  }

  /** Replaces the item at `index`, counted as for {@linkcode Deque.at}. */
  set(index: number, item: T): void {
    this.ring[this.placeOf(indexFromEither(index, this.count))] = item;
  }

  /** Removes every item. */
  clear(): void {
    this.count = 0;
  }

  /** The items from front to back, with any that are pushed at the back meanwhile. */
  *[Symbol.iterator](): Generator<T> {
    for (let i = 0; i < this.count; i++) yield this.ring[this.placeOf(i)];
  }

  private placeOf(index: number): number {
    return (this.head + index) & (this.ring.length - 1);
  }

  private grow(filler: T): void {
    const ring = new Array<T>(Math.max(4, 2 * this.count)).fill(filler);
    for (let i = 0; i < this.count; i++) ring[i] = this.ring[this.placeOf(i)];
    this.ring = ring;
    this.head = 0;
  }
}
