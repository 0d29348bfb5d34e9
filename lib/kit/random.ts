import type { float, int } from "../host/numbers.ts";
import { numberSetting } from "./_settings.ts";
import { totalWeight } from "./_weights.ts";
import { mix } from "./hash.ts";
import { ln } from "./math.ts";

/**
 * Fast seeded random numbers (Blackman and Vigna's xoshiro128**), the same in both engines. Each draw is O(1).
 *
 * @example
 * ```ts
 * import { assert, assertEquals } from "@std/assert";
 * import { Random } from "podium/kit/random.ts";
 *
 * const die = new Random(7).below(6); // a solver calls `Random.start()`
 * assert(die >= 0 && die < 6);
 * assertEquals(new Random(7).below(6), die);
 * ```
 */
export class Random {
  // Held in an array because V8 may box a field that uses all 32 bits.
  private readonly state: Int32Array = new Int32Array(4);

  constructor(seed: int) {
    for (let i = 0; i < 4; i++) this.state[i] = mix((mix(seed) + Math.imul(i + 1, 0x61c88647)) | 0);
  }

  /** The generator for this run, seeded by `--seed` (default 1). */
  static start(): Random {
    return new Random(numberSetting("SEED", 1) | 0);
  }

  /** 32 random bits, as a signed integer. */
  bits(): int {
    const state = this.state;
    const first = state[0];
    const second = state[1];
    const third = state[2] ^ first;
    const fourth = state[3] ^ second;
    state[0] = first ^ fourth;
    state[1] = second ^ third;
    state[2] = third ^ (second << 9);
    state[3] = (fourth << 11) | (fourth >>> 21);
    const scaled = Math.imul(second, 5);
    return Math.imul((scaled << 7) | (scaled >>> 25), 9);
  }

  /** A number from 0 up to, but not including, 1, in steps of 2^-31. */
  fraction(): float {
    return (this.bits() >>> 1) / 2147483648;
  }

  /** An integer from 0 to `count - 1`. Requires `count ≥ 1`. */
  below(count: int): int {
    return (this.fraction() * count) | 0;
  }

  /** An integer from `low` to `high`, both included. */
  between(low: int, high: int): int {
    return low + this.below(high - low + 1);
  }

  /** A number from the normal distribution with that mean and standard deviation, by Marsaglia's polar method. */
  gaussian(mean: float = 0, deviation: float = 1): float {
    while (true) {
      const x = 2 * this.fraction() - 1;
      const y = 2 * this.fraction() - 1;
      const square = x * x + y * y;
      if (square > 0 && square < 1) return mean + deviation * x * Math.sqrt(-2 * ln(square) / square);
    }
  }

  /**
   * An index, with a probability in proportion to its weight. Requires finite weights, none negative and not all zero.
   * O(n); for many draws from the same weights, use an `AliasTable`.
   */
  weighted(weights: ArrayLike<number>): int {
    const point = this.fraction() * totalWeight(weights);
    let index = 0;
    for (let sum = weights[0]; sum <= point; sum += weights[index]) index++;
    return index;
  }

  /** Puts the first `count` items of an array or a typed array in random order; by default, all. O(count). */
  shuffle<T>(items: { [index: number]: T; readonly length: number }, count: int = items.length): void {
    for (let i = count - 1; i > 0; i--) {
      const j = this.below(i + 1);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
  }
}
