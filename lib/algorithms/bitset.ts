import { countOnes, trailingZeros } from "../host/numbers.ts";
import { checkBetween, checkIndex, checkWhole } from "../kit/_checks.ts";
import { Container, type Items } from "./_container.ts";

/**
 * A set of the indexes 0 to `length - 1`, one bit each, as `std::bitset` is. A call on one index is O(1), and any other
 * O(length / 32). Operations change the set in place, and require that the other one has the same length.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Bitset } from "podium/algorithms/bitset.ts";
 *
 * const sums = new Bitset(10, [0]);
 * for (const weight of [2, 3, 6]) sums.or(sums, weight); // sums |= sums << weight
 * assertEquals([...sums], [0, 2, 3, 5, 6, 8, 9]);
 * assertEquals([sums.has(4), sums.count(), sums.next(7)], [false, 7, 8]);
 * ```
 */
export class Bitset extends Container<number> {
  readonly length: number;
  /** The bits of the last word that lie past the length are zero. */
  private readonly words: Int32Array;

  /** A set of the given indexes. */
  constructor(length: number, indexes: Items<number> = []) {
    super();
    checkBetween("the length", length, 0, 0x7fffffe0);
    this.length = length;
    this.words = new Int32Array((length + 31) >> 5);
    for (const index of Array.from(indexes)) this.add(index);
  }

  has(index: number): boolean {
    checkIndex(index, this.length);
    return ((this.words[index >> 5] >> index) & 1) !== 0;
  }

  add(index: number): void {
    this.set(index, true);
  }

  delete(index: number): void {
    this.set(index, false);
  }

  /** Adds or deletes `index`. */
  set(index: number, present: boolean): void {
    checkIndex(index, this.length);
    this.words[index >> 5] = (this.words[index >> 5] & ~(1 << index)) | ((present ? 1 : 0) << index);
  }

  flip(index: number): void {
    checkIndex(index, this.length);
    this.words[index >> 5] ^= 1 << index;
  }

  /** The number of indexes in the set. */
  count(): number {
    let count = 0;
    for (let i = 0; i < this.words.length; i++) count += countOnes(this.words[i]);
    return count;
  }

  /** The number of indexes in both sets. */
  countCommon(other: Bitset): number {
    const words = this.words;
    const others = this.wordsOf(other);
    let count = 0;
    for (let i = 0; i < words.length; i++) count += countOnes(words[i] & others[i]);
    return count;
  }

  /** The least index in the set from `index` on, or `length` if there is none. Requires `0 ≤ index ≤ length`. */
  next(index: number): number {
    checkIndex(index, this.length + 1);
    const words = this.words;
    for (let i = index >> 5, mask = -1 << index; i < words.length; i++, mask = -1) {
      if ((words[i] & mask) !== 0) return 32 * i + trailingZeros(words[i] & mask);
    }
    return this.length;
  }

  /** Keeps only what `other` has too. */
  and(other: Bitset): void {
    const words = this.words;
    const others = this.wordsOf(other);
    for (let i = 0; i < words.length; i++) words[i] &= others[i];
  }

  /** Keeps only what exactly one of the two has, from index `start` on. Gaussian elimination need not go back. */
  xor(other: Bitset, start: number = 0): void {
    const words = this.words;
    const others = this.wordsOf(other);
    checkIndex(start, this.length + 1);
    if (start < this.length) words[start >> 5] ^= others[start >> 5] & (-1 << start);
    for (let i = (start >> 5) + 1; i < words.length; i++) words[i] ^= others[i];
  }

  /** Adds each index of `other` plus `shift`, which may be negative, if it fits. `other` may be this set. */
  or(other: Bitset, shift: number = 0): void {
    const words = this.words;
    const others = this.wordsOf(other);
    checkWhole("the shift", shift);
    if (Math.abs(shift) >= this.length) return;
    const skip = Math.abs(shift) >> 5;
    const bits = Math.abs(shift) & 31;
    const last = words.length - 1;
    // Each loop runs away from the words that it has written. A shift by 32 is done in two steps.
    if (shift === 0) {
      for (let i = 0; i <= last; i++) words[i] |= others[i];
    } else if (shift > 0) {
      for (let i = last; i > skip; i--) words[i] |= (others[i - skip] << bits) | (others[i - skip - 1] >>> 1 >>> ~bits);
      words[skip] |= others[0] << bits;
      this.trim();
    } else {
      for (let i = skip; i < last; i++) words[i - skip] |= (others[i] >>> bits) | (others[i + 1] << 1 << ~bits);
      words[last - skip] |= others[last] >>> bits;
    }
  }

  /** Adds `shift`, which may be negative, to each index, and drops those that do not fit. */
  shift(shift: number): void {
    checkWhole("the shift", shift);
    const old = this.clone();
    this.clear();
    this.or(old, shift);
  }

  /** Flips every index. */
  not(): void {
    for (let i = 0; i < this.words.length; i++) this.words[i] = ~this.words[i];
    this.trim();
  }

  clear(): void {
    this.words.fill(0);
  }

  clone(): Bitset {
    const copy = new Bitset(this.length);
    copy.words.set(this.words);
    return copy;
  }

  /** The indexes in the set, in order. */
  *[Symbol.iterator](): Generator<number> {
    for (let index = this.next(0); index < this.length; index = this.next(index + 1)) yield index;
  }

  private wordsOf(other: Bitset): Int32Array {
    if (other.length === this.length) return other.words;
    throw new RangeError(`the other set has a length of ${other.length}, expected ${this.length}`);
  }

  private trim(): void {
    if ((this.length & 31) !== 0) this.words[this.length >> 5] &= ~(-1 << this.length);
  }
}
