import type { Items } from "./_container.ts";
import { SortedBlocks } from "./_sorted_blocks.ts";

/**
 * A map in the order of its keys, as `std::map` is. Its items are entries `[key, value]`, and it has the searches of a
 * `SortedSet`, at the same cost: they take a key and give an entry. `compare` is as for `sort`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { SortedMap } from "podium/algorithms/sorted_map.ts";
 *
 * const map = new SortedMap<number, string>((a, b) => a - b, [[30, "c"], [10, "a"]]);
 * map.set(20, "b");
 * assertEquals([map.get(20), map.floor(29), map.at(-1), map.higher(30)], ["b", [20, "b"], [30, "c"], undefined]);
 * assertEquals([...map.keys()], [10, 20, 30]);
 * ```
 */
export class SortedMap<K, V> extends SortedBlocks<K, readonly [K, V]> {
  /** A map of `entries`. Of those with equal keys, the last stays. O(n log n). */
  constructor(compare: (a: K, b: K) => number, entries: Items<readonly [K, V]> = []) {
    super(compare, true);
    for (const [key, value] of Array.from(entries)) this.set(key, value);
  }

  /** The value at `key`, if any. */
  get(key: K): V | undefined {
    const entry = this.ceiling(key);
    return entry === undefined || this.compare(key, entry[0]) < 0 ? undefined : entry[1];
  }

  /** Adds an entry, or replaces the one at `key`. */
  set(key: K, value: V): void {
    this.insert([key, value], true);
  }

  /** The keys in order. */
  *keys(): Generator<K> {
    for (const [key] of this) yield key;
  }

  /** The values, in the order of their keys. */
  *values(): Generator<V> {
    for (const [, value] of this) yield value;
  }

  protected keyOf(entry: readonly [K, V]): K {
    return entry[0];
  }
}
