import { checkSize, checkVertex } from "../kit/_checks.ts";
import { unionBySize } from "./_union_by_size.ts";

/**
 * Union-find with weights, or potentials: each vertex has an unknown value, and a merge tells the difference of two.
 * Weights form a group: `op` is associative with identity `e`, and `inverse` undoes a weight. `op` need not commute; the
 * weight from `a` to `c` is `op` of those from `a` to `b` and from `b` to `c`. Each call is amortised O(α(n)).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { WeightedDsu } from "podium/algorithms/weighted_dsu.ts";
 *
 * const heights = new WeightedDsu<number>((a, b) => a + b, 0, (a) => 0 - a, 4);
 * heights.merge(0, 1, 5); // 1 is 5 above 0
 * heights.merge(2, 1, 3);
 * assertEquals([heights.diff(0, 2), heights.diff(0, 3)], [2, undefined]);
 * ```
 */
export class WeightedDsu<S> {
  private readonly op: (a: S, b: S) => S;
  private readonly inverse: (a: S) => S;
  /** A vertex's parent; for a leader, minus the size of its group. */
  private readonly parents: Int32Array;
  /** From a vertex's parent to it; for a leader, the identity. */
  private readonly weights: S[];

  /** `n` groups of one vertex each. O(n). */
  constructor(op: (a: S, b: S) => S, e: S, inverse: (a: S) => S, n: number) {
    checkSize(n);
    this.op = op;
    this.inverse = inverse;
    this.parents = new Int32Array(n).fill(-1);
    this.weights = new Array<S>(n).fill(e);
  }

  /** Joins two groups so that `diff(a, b)` is `weight`. If they are one already, it does nothing and returns false. */
  merge(a: number, b: number, weight: S): boolean {
    const { parents, weights } = this;
    const first = this.leader(a);
    const second = this.leader(b);
    if (first === second) return false;
    const between = this.op(this.op(weights[a], weight), this.inverse(weights[b]));
    if (unionBySize(parents, first, second) === first) weights[second] = between;
    else weights[first] = this.inverse(between);
    return true;
  }

  /** The weight from `a` to `b`: the value of `b` less that of `a`. There is none unless they are in one group. */
  diff(a: number, b: number): S | undefined {
    return this.same(a, b) ? this.op(this.inverse(this.weights[a]), this.weights[b]) : undefined;
  }

  /** Whether `a` and `b` are in one group. */
  same(a: number, b: number): boolean {
    return this.leader(a) === this.leader(b);
  }

  /** The vertex that stands for the group of `vertex`. */
  leader(vertex: number): number {
    checkVertex(vertex, this.parents.length);
    const parent = this.parents[vertex];
    if (parent < 0) return vertex;
    if (this.parents[parent] < 0) return parent;
    const leader = this.leader(parent);
    this.weights[vertex] = this.op(this.weights[parent], this.weights[vertex]);
    this.parents[vertex] = leader;
    return leader;
  }

  /** The number of vertices in the group of `vertex`. */
  size(vertex: number): number {
    return -this.parents[this.leader(vertex)];
  }
}
