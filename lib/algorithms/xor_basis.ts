/**
 * A linear basis over GF(2): what the exclusive or of some of the added values can be. Those results are its span. A call
 * is O(r) for a basis of r vectors, which is at most the number of bits.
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
import { checkBits, like, type Numeric, quotient, remainder, xor } from "./_arithmetic.ts";
import { Container } from "./_container.ts";

const TWIN = "BigXorBasis";

class Basis<T extends Numeric> extends Container<T> {
  private readonly zero: T;
  /** In ascending order, and no two have the same highest bit. */
  private readonly vectors: T[] = [];

  constructor(items: ArrayLike<T>, zero: T) {
    super();
    this.zero = zero;
    for (let i = 0; i < items.length; i++) this.add(items[i]);
  }

  /** The number of vectors. The span has 2 to that power values. */
  get size(): number {
    return this.vectors.length;
  }

  /** Adds a value, and says whether the span grew. */
  add(value: T): boolean {
    const vectors = this.vectors;
    const vector = this.minXor(value);
    if (vector === this.zero) return false;
    let place = vectors.length;
    for (vectors.push(vector); place > 0 && vectors[place - 1] > vector; place--) vectors[place] = vectors[place - 1];
    vectors[place] = vector;
    return true;
  }

  /** Whether `value` is in the span. */
  has(value: T): boolean {
    return this.minXor(value) === this.zero;
  }

  /** The least exclusive or of `mask` with a value of the span. */
  minXor(mask: T): T {
    checkBits("the value", mask, this.zero, TWIN);
    for (let i = this.vectors.length - 1; i >= 0; i--) {
      const other = xor(mask, this.vectors[i]);
      mask = other < mask ? other : mask;
    }
    return mask;
  }

  /** The greatest exclusive or of `mask` with a value of the span; by default, the greatest value of the span. */
  maxXor(mask: T = this.zero): T {
    checkBits("the value", mask, this.zero, TWIN);
    for (let i = this.vectors.length - 1; i >= 0; i--) {
      const other = xor(mask, this.vectors[i]);
      mask = other > mask ? other : mask;
    }
    return mask;
  }

  /** The value of rank `index` in the span, whose least is 0. Requires `0 ≤ index < 2^size`. */
  at(index: T): T {
    checkBits("the index", index, this.zero, TWIN);
    const count = 2 ** this.size;
    if (index >= count) throw new RangeError(`the index is ${index}, expected less than 2^${this.size}`);
    // Each vector in turn halves what is left, into the values without its highest bit and those with it.
    let value = this.zero;
    for (let i = this.vectors.length - 1; i >= 0; i--) {
      const upper = remainder(quotient(index, like(index, 2 ** i)), like(index, 2)) > this.zero;
      const other = xor(value, this.vectors[i]);
      if (other > value === upper) value = other;
    }
    return value;
  }

  /** The vectors, in ascending order. */
  *[Symbol.iterator](): Generator<T> {
    for (const vector of this.vectors) yield vector;
  }
}

/** A basis of whole numbers from 0 to 2^53 - 1. */
export class XorBasis extends Basis<number> {
  constructor(items: ArrayLike<number> = []) {
    super(items, 0);
  }
}

/** A basis of bigints from 0 to 2^64 - 1. */
export class BigXorBasis extends Basis<bigint> {
  constructor(items: ArrayLike<bigint> = []) {
    super(items, 0n);
  }
}
