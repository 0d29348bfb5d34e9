/**
 * Doubling (binary lifting): many steps at once along `next`, which gives each vertex's successor, or -1 where the way
 * ends. A number of steps is a number or a bigint, up to `maxSteps`, which is below 2^64. With L = log₂ maxSteps, the
 * tables take O(nL) time and memory, and each call O(L).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Doubling, WeightedDoubling } from "podium/algorithms/doubling.ts";
 *
 * const next = [1, 2, 3, 1];
 * assertEquals(new Doubling(next, 10n ** 18n).jump(0, 10n ** 18n), 1);
 * assertEquals(new Doubling([1, 2, 3, -1], 4).stepsWhile(0, (vertex) => vertex < 3), 2);
 * assertEquals(new WeightedDoubling<string>((a, b) => a + b, "", next, [..."abcd"], 9).prod(0, 6), "abcdbc");
 * ```
 *
 * @module
 */
import type { float } from "../host/numbers.ts";
import { checkBetween, checkVertex } from "../kit/_checks.ts";
import { bitOf, checkBits, highBits, lowBits } from "./_bits.ts";

/** Doubling on the vertices alone. */
export class Doubling {
  private readonly maxSteps: number | bigint;
  /** Level `k` has where 2^k steps lead. */
  protected readonly levels: Int32Array[];

  constructor(next: ArrayLike<number>, maxSteps: number | bigint) {
    checkBits("the most steps", maxSteps, maxSteps, "a bigint");
    for (let i = 0; i < next.length; i++) checkBetween("a successor", next[i], -1, next.length - 1);
    this.maxSteps = maxSteps;
    this.levels = [Int32Array.from(next)];
    for (let steps: float = 2; steps <= maxSteps; steps *= 2) {
      const last = this.levels[this.levels.length - 1];
      const level = new Int32Array(last.length);
      for (let i = 0; i < last.length; i++) level[i] = last[i] < 0 ? -1 : last[last[i]];
      this.levels.push(level);
    }
  }

  /** The vertex `steps` after `vertex`, or -1 if the way ends before. */
  jump(vertex: number, steps: number | bigint): number {
    return this.walk(vertex, steps, () => {});
  }

  /**
   * The most steps, up to `maxSteps` and 2^53 - 1, that lead from `vertex` to one where `holds` is true; 0 if none do.
   * Once false along the way, `holds` must stay false.
   */
  stepsWhile(vertex: number, holds: (vertex: number) => boolean): number {
    checkVertex(vertex, this.levels[0].length);
    let steps = 0;
    for (let k = Math.min(this.levels.length, 53) - 1, stride = 2 ** k; k >= 0; k--, stride /= 2) {
      const next = this.levels[k][vertex];
      if (next < 0 || steps + stride > this.maxSteps || !holds(next)) continue;
      vertex = next;
      steps += stride;
    }
    return steps;
  }

  /** As `jump`, and tells `visit` of each stride of 2^k steps, and the vertex where it starts. */
  protected walk(vertex: number, steps: number | bigint, visit: (k: number, from: number) => void): number {
    checkVertex(vertex, this.levels[0].length);
    checkBits("the number of steps", steps, steps, "a bigint");
    if (steps > this.maxSteps) {
      throw new RangeError(`the number of steps is ${steps}, expected at most ${this.maxSteps}`);
    }
    const high = highBits(steps);
    const low = lowBits(steps);
    for (let k = 0; k < this.levels.length && vertex >= 0; k++) {
      if (bitOf(high, low, k) === 0) continue;
      visit(k, vertex);
      vertex = this.levels[k][vertex];
    }
    return vertex;
  }
}

/** Doubling with a weight on the step from each vertex. `op` is associative, with identity `e`. */
export class WeightedDoubling<S> extends Doubling {
  private readonly op: (a: S, b: S) => S;
  private readonly e: S;
  /** Level `k` has the product of 2^k steps. */
  private readonly products: S[][];

  constructor(op: (a: S, b: S) => S, e: S, next: ArrayLike<number>, weights: ArrayLike<S>, maxSteps: number | bigint) {
    super(next, maxSteps);
    if (weights.length !== next.length) {
      throw new RangeError(`there are ${weights.length} weights, expected ${next.length}`);
    }
    this.op = op;
    this.e = e;
    this.products = [Array.from(weights)];
    for (let k = 1; k < this.levels.length; k++) {
      const middles = this.levels[k - 1];
      const halves = this.products[k - 1];
      this.products.push(halves.map((half, i) => middles[i] < 0 ? half : op(half, halves[middles[i]])));
    }
  }

  /** The product of the weights of the first `steps` vertices from `vertex` on, or of all if the way ends before. */
  prod(vertex: number, steps: number | bigint): S {
    let product = this.e;
    this.walk(vertex, steps, (k, from) => {
      product = this.op(product, this.products[k][from]);
    });
    return product;
  }
}
