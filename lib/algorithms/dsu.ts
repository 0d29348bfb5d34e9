import { checkSize, checkVertex } from "../kit/_checks.ts";
import { Container } from "./_container.ts";
import { unionBySize } from "./_union_by_size.ts";

/**
 * Disjoint set union (union-find) of the vertices 0 to n - 1, by size and with path halving.
 * Each call is amortised O(α(n)), unless it says otherwise.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Dsu } from "podium/algorithms/dsu.ts";
 *
 * const dsu = new Dsu(4);
 * dsu.merge(0, 2);
 * assertEquals([dsu.same(0, 2), dsu.same(0, 1), dsu.size(2)], [true, false, 2]);
 * assertEquals(dsu.groups(), [[0, 2], [1], [3]]);
 * ```
 */
export class Dsu extends Container<number[]> {
  /** A vertex's parent; for a leader, minus the size of its group. */
  private readonly parents: Int32Array;

  /** `n` groups of one vertex each. O(n). */
  constructor(n: number) {
    super();
    checkSize(n);
    this.parents = new Int32Array(n).fill(-1);
  }

  /** Joins the groups of `a` and `b`, and returns the leader of the result. */
  merge(a: number, b: number): number {
    const first = this.leader(a);
    const second = this.leader(b);
    return first === second ? first : unionBySize(this.parents, first, second);
  }

  /** Whether `a` and `b` are in one group. */
  same(a: number, b: number): boolean {
    return this.leader(a) === this.leader(b);
  }

  /** The vertex that stands for the group of `vertex`. */
  leader(vertex: number): number {
    const parents = this.parents;
    checkVertex(vertex, parents.length);
    for (let parent = parents[vertex]; parent >= 0; parent = parents[vertex]) {
      const grandparent = parents[parent];
      if (grandparent < 0) return parent;
      parents[vertex] = grandparent;
      vertex = grandparent;
    }
    return vertex;
  }

  /** The number of vertices in the group of `vertex`. */
  size(vertex: number): number {
    return -this.parents[this.leader(vertex)];
  }

  /** Every group, each in ascending order, ordered by their first vertices. O(n). */
  groups(): number[][] {
    const groups: number[][] = [];
    const places = new Int32Array(this.parents.length).fill(-1);
    for (let vertex = 0; vertex < places.length; vertex++) {
      const leader = this.leader(vertex);
      if (places[leader] < 0) {
        places[leader] = groups.length;
        groups.push([vertex]);
      } else {
        groups[places[leader]].push(vertex);
      }
    }
    return groups;
  }

  /** The groups. */
  *[Symbol.iterator](): Generator<number[]> {
    for (const group of this.groups()) yield group;
  }
}
