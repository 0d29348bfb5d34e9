import { checkIndex, checkSize } from "./_checks.ts";
import type { Random } from "./random.ts";

/**
 * A set of the whole numbers from 0 to `capacity - 1`, with a random choice. Each call is O(1), `clear` included, and
 * allocates nothing.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { IndexSet } from "podium/kit/index_set.ts";
 * import { Random } from "podium/kit/random.ts";
 *
 * const free = new IndexSet(100);
 * free.add(7);
 * free.add(42);
 * free.delete(7);
 * assertEquals([free.size, free.has(7), free.choose(new Random(1))], [1, false, 42]);
 * ```
 */
export class IndexSet {
  /** The members come first. `places` says where each is, and is trusted only if `items` agrees. */
  private readonly items: Int32Array;
  private readonly places: Int32Array;
  private count = 0;

  /** An empty set. O(capacity). */
  constructor(capacity: number) {
    checkSize(capacity);
    this.items = new Int32Array(capacity);
    this.places = new Int32Array(capacity);
  }

  /** The number of members. */
  get size(): number {
    return this.count;
  }

  /** Whether `item` is a member. Like `add` and `delete`, it requires `0 ≤ item < capacity`. */
  has(item: number): boolean {
    checkIndex(item, this.places.length);
    const place = this.places[item];
    return place < this.count && this.items[place] === item;
  }

  /** Adds `item`, and says whether it is new. */
  add(item: number): boolean {
    if (this.has(item)) return false;
    this.put(this.count++, item);
    return true;
  }

  /** Removes `item`, and says whether it was there. The last member takes its place. */
  delete(item: number): boolean {
    if (!this.has(item)) return false;
    this.put(this.places[item], this.items[--this.count]);
    return true;
  }

  /** The member at `place`, from 0 to `size - 1`. To delete members in a loop, go from the last place to the first. */
  at(place: number): number {
    checkIndex(place, this.count);
    return this.items[place];
  }

  /** A member, each as likely as another. Requires that there is one. */
  choose(random: Random): number {
    if (this.count === 0) throw new RangeError("the set is empty");
    return this.items[random.below(this.count)];
  }

  /** Removes every member. */
  clear(): void {
    this.count = 0;
  }

  private put(place: number, item: number): void {
    this.items[place] = item;
    this.places[item] = place;
  }
}
