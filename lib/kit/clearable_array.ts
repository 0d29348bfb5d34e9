import { checkIndex, checkSize } from "./_checks.ts";

/**
 * An array that goes back to its initial value in O(1), for the marks and distances of a search that runs many times.
 * Each call is O(1) and allocates nothing.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { ClearableArray } from "podium/kit/clearable_array.ts";
 *
 * const distances = new ClearableArray<number>(100, -1);
 * distances.set(7, 3);
 * assertEquals([distances.get(7), distances.get(8)], [3, -1]);
 * distances.clear();
 * assertEquals([distances.get(7), distances.has(7)], [-1, false]);
 * ```
 */
export class ClearableArray<T> {
  private readonly initial: T;
  private readonly items: T[];
  /** An item counts only if it was set in the present era. */
  private readonly eras: Int32Array;
  private era = 1;

  /** O(length). */
  constructor(length: number, initial: T) {
    checkSize(length);
    this.initial = initial;
    this.items = new Array<T>(length).fill(initial);
    this.eras = new Int32Array(length);
  }

  /** The number of items. */
  get length(): number {
    return this.eras.length;
  }

  /** Whether the item at `index` was set since the last `clear`. */
  has(index: number): boolean {
    checkIndex(index, this.eras.length);
    return this.eras[index] === this.era;
  }

  /** The item at `index`. */
  get(index: number): T {
    return this.has(index) ? this.items[index] : this.initial;
  }

  /** Replaces the item at `index`. */
  set(index: number, item: T): void {
    checkIndex(index, this.eras.length);
    this.items[index] = item;
    this.eras[index] = this.era;
  }

  /** Gives every item the initial value. */
  clear(): void {
    if (++this.era < 1 << 30) return;
    this.eras.fill(0);
    this.era = 1;
  }
}
