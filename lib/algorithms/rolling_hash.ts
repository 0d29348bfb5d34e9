import { mulMod } from "../host/numbers.ts";
import { checkBetween, checkRange, checkSize } from "../kit/_checks.ts";
import { addMod, reduced, subMod } from "./_modular.ts";
import { power } from "./_number_theory.ts";

/** Each is twice a prime plus one, so no base has a short cycle. Their product is just below 2^53. */
const FIRST_PRIME = 94905947;
const SECOND_PRIME = 94905803;
/** A number's digits in this base are below both primes. */
const DIGIT = 2 ** 26;

/** A polynomial hash modulo one prime. */
class Polynomial {
  readonly prime: number;
  readonly base: number;
  /** What folds a large item into one coefficient. */
  private readonly salt: number;

  constructor(prime: number) {
    this.prime = prime;
    this.base = 2 + Math.floor(Math.random() * (prime - 3));
    this.salt = 2 + Math.floor(Math.random() * (prime - 3));
  }

  /** The hash of each prefix. */
  prefixes(text: string | ArrayLike<number>): Int32Array {
    const { prime, base } = this;
    const hashes = new Int32Array(text.length + 1);
    for (let i = 0; i < text.length; i++) {
      const coefficient = typeof text === "string" ? text.charCodeAt(i) + 1 : this.coefficientOf(text[i]);
      hashes[i + 1] = addMod(mulMod(hashes[i], base, prime), coefficient, prime);
    }
    return hashes;
  }

  powers(count: number): Int32Array {
    const powers = new Int32Array(count).fill(1);
    for (let i = 1; i < count; i++) powers[i] = mulMod(powers[i - 1], this.base, this.prime);
    return powers;
  }

  concat(front: number, back: number, backLength: number): number {
    return addMod(mulMod(front, power(this.base, backLength, this.prime), this.prime), back, this.prime);
  }

  /** Plain reduction would give items that differ by the prime one coefficient, whatever the base. */
  private coefficientOf(item: number): number {
    const low = reduced(item, DIGIT);
    if (low === item) return low + 1;
    const rest = Math.floor(item / DIGIT);
    const upper = reduced(mulMod(Math.floor(rest / DIGIT), this.salt, this.prime) + reduced(rest, DIGIT), this.prime);
    return addMod(mulMod(upper, this.salt, this.prime), low + 1, this.prime);
  }
}

const FIRST = /* @__PURE__ */ new Polynomial(FIRST_PRIME);
const SECOND = /* @__PURE__ */ new Polynomial(SECOND_PRIME);

/**
 * Polynomial hashes of the ranges of a text: a string, or an array of whole numbers within ±2^53. A hash is a number
 * below 2^53, so it serves as a key. Equal ranges of any two texts have equal hashes, and others do by a chance of about
 * 2^-53: among a million hashes, that is once in 20,000 runs. The bases are drawn anew in each run, so no test can be
 * built against them; do not print a hash.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { RollingHash } from "podium/algorithms/rolling_hash.ts";
 *
 * const text = new RollingHash("abracadabra");
 * assertEquals(text.hash(7, 11), new RollingHash("abra").hash(0, 4));
 * assertEquals(text.lcp(0, 7), 4);
 * assertEquals(RollingHash.concat(text.hash(0, 2), text.hash(9, 11), 2), text.hash(0, 4));
 * ```
 */
export class RollingHash {
  readonly length: number;
  private readonly firstPrefixes: Int32Array;
  private readonly secondPrefixes: Int32Array;
  private readonly firstPowers: Int32Array;
  private readonly secondPowers: Int32Array;

  /** O(n). */
  constructor(text: string | ArrayLike<number>) {
    checkSize(text.length);
    this.length = text.length;
    this.firstPrefixes = FIRST.prefixes(text);
    this.secondPrefixes = SECOND.prefixes(text);
    this.firstPowers = FIRST.powers(text.length + 1);
    this.secondPowers = SECOND.powers(text.length + 1);
  }

  /** The hash of one text after another, from their hashes. That of the empty text is 0. O(log backLength). */
  static concat(front: number, back: number, backLength: number): number {
    checkBetween("a hash", front, 0, FIRST_PRIME * SECOND_PRIME - 1);
    checkBetween("a hash", back, 0, FIRST_PRIME * SECOND_PRIME - 1);
    checkBetween("the length", backLength, 0, Number.MAX_SAFE_INTEGER);
    const first = FIRST.concat(Math.floor(front / SECOND_PRIME), Math.floor(back / SECOND_PRIME), backLength);
    return first * SECOND_PRIME + SECOND.concat(front % SECOND_PRIME, back % SECOND_PRIME, backLength);
  }

  /** The hash of the items from `left` up to, but not including, `right`. O(1). */
  hash(left: number, right: number): number {
    checkRange(left, right, this.length);
    const first = rangeHash(this.firstPrefixes, this.firstPowers, left, right, FIRST_PRIME);
    return first * SECOND_PRIME + rangeHash(this.secondPrefixes, this.secondPowers, left, right, SECOND_PRIME);
  }

  /** The length of the prefix that the suffix from `start` shares with that of `other` from `otherStart`. O(log n). */
  lcp(start: number, otherStart: number, other: RollingHash = this): number {
    checkRange(start, this.length, this.length);
    checkRange(otherStart, other.length, other.length);
    let low = 0;
    for (let high = Math.min(this.length - start, other.length - otherStart); low < high;) {
      const middle = (low + high + 1) >> 1;
      if (this.hash(start, start + middle) === other.hash(otherStart, otherStart + middle)) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

function rangeHash(prefixes: Int32Array, powers: Int32Array, left: number, right: number, prime: number): number {
  return subMod(prefixes[right], mulMod(prefixes[left], powers[right - left], prime), prime);
}
