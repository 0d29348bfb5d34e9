/**
 * A linear basis over GF(2): what the exclusive or of some of the added values can be. Those results are its span. A call
 * is O(b) for values of b bits.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { XorBasis } from "podium/algorithms/xor_basis.ts";
 *
 * const basis = new XorBasis([0b011, 0b110]);
 * assertEquals([basis.add(0b101), basis.has(0b001), basis.size], [false, false, 2]);
 * assertEquals([basis.maxXor(), basis.minXor(0b111), basis.at(2)], [0b110, 0b001, 0b101]);
 * ```
 *
 * @module
 */
import { countOnes, trailingZeros } from "../host/numbers.ts";
import type { Numeric } from "./_arithmetic.ts";
import { bitOf, checkBits, fromBits, highBits, lowBits, topBit } from "./_bits.ts";
import { Container, type Items } from "./_container.ts";

const TWIN = "BigXorBasis";

class Basis<T extends Numeric> extends Container<T> {
  private readonly zero: T;
  /** The highest bit of a vector is its pivot, which no other vector has. These are the halves of all the pivots. */
  private pivotsHigh = 0;
  private pivotsLow = 0;
  /** By pivot, the two halves of its vector; zeros at any other bit. */
  private readonly vectors: Int32Array = new Int32Array(2 * 64);

  constructor(items: Items<T>, zero: T) {
    super();
    this.zero = zero;
    for (const item of Array.from(items)) this.add(item);
  }

  /** The number of vectors. The span has 2 to that power values. */
  get size(): number {
    return countOnes(this.pivotsHigh) + countOnes(this.pivotsLow);
  }

  /** Adds a value, and says whether the span grew. */
  add(value: T): boolean {
    const vector = this.minXor(value);
    if (vector === this.zero) return false;
    const vectors = this.vectors;
    const high = highBits(vector);
    const low = lowBits(vector);
    const pivot = topBit(high, low);
    const half = pivot < 32 ? 1 : 0;
    for (let at = 2 * topBit(this.pivotsHigh, this.pivotsLow); at > 2 * pivot; at -= 2) {
      const taken = 0 - ((vectors[at + half] >> pivot) & 1);
      vectors[at] ^= high & taken;
      vectors[at + 1] ^= low & taken;
    }
    vectors[2 * pivot] = high;
    vectors[2 * pivot + 1] = low;
    if (pivot < 32) this.pivotsLow |= 1 << pivot;
    else this.pivotsHigh |= 1 << pivot;
    return true;
  }

  /** Whether `value` is in the span. */
  has(value: T): boolean {
    return this.minXor(value) === this.zero;
  }

  /** The least exclusive or of `mask` with a value of the span. */
  minXor(mask: T): T {
    return this.withPivots(mask, 0, 0);
  }

  /** The greatest exclusive or of `mask` with a value of the span; by default, the greatest value of the span. */
  maxXor(mask: T = this.zero): T {
    return this.withPivots(mask, -1, -1);
  }

  /** The value of rank `index` in the span, whose least is 0. Requires `0 ≤ index < 2^size`. */
  at(index: T): T {
    checkBits("the index", index, this.zero, TWIN);
    if (index >= 2 ** this.size) throw new RangeError(`the index is ${index}, expected less than 2^${this.size}`);
    // The values of the span are in the order of their bits at the pivots.
    const indexHigh = highBits(index);
    const indexLow = lowBits(index);
    let high = 0;
    let low = 0;
    for (let bit = 0, used = 0; bit < 64; bit++) {
      if (bitOf(this.pivotsHigh, this.pivotsLow, bit) === 0 || bitOf(indexHigh, indexLow, used++) === 0) continue;
      high ^= this.vectors[2 * bit];
      low ^= this.vectors[2 * bit + 1];
    }
    return fromBits(this.zero, high, low);
  }

  /** The vectors, in ascending order. Equal spans have equal vectors. */
  *[Symbol.iterator](): Generator<T> {
    for (let bit = 0; bit < 64; bit++) {
      if (bitOf(this.pivotsHigh, this.pivotsLow, bit) === 0) continue;
      yield fromBits(this.zero, this.vectors[2 * bit], this.vectors[2 * bit + 1]);
    }
  }

  /** The exclusive or of `mask` with the span that has the wanted bits at the pivots. */
  private withPivots(mask: T, wantedHigh: number, wantedLow: number): T {
    checkBits("the value", mask, this.zero, TWIN);
    let high = highBits(mask);
    let low = lowBits(mask);
    for (let start = 0; start < 64; start += 32) {
      let wrong = start === 0 ? (low ^ wantedLow) & this.pivotsLow : (high ^ wantedHigh) & this.pivotsHigh;
      for (; wrong !== 0; wrong &= wrong - 1) {
        const pivot = start + trailingZeros(wrong);
        high ^= this.vectors[2 * pivot];
        low ^= this.vectors[2 * pivot + 1];
      }
    }
    return fromBits(this.zero, high, low);
  }
}

/** A basis of whole numbers from 0 to 2^53 - 1. */
export class XorBasis extends Basis<number> {
  constructor(items: Items<number> = []) {
    super(items, 0);
  }
}

/** A basis of bigints from 0 to 2^64 - 1. */
export class BigXorBasis extends Basis<bigint> {
  constructor(items: Items<bigint> = []) {
    super(items, 0n);
  }
}
