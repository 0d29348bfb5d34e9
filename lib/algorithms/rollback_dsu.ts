import { checkBetween, checkSize, checkVertex } from "../kit/_checks.ts";
import { unionBySize } from "./_union_by_size.ts";

/**
 * Union-find whose merges can be undone, latest first. It joins by size and compresses no path, so each call is
 * O(log n), unless it says otherwise.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { RollbackDsu } from "podium/algorithms/rollback_dsu.ts";
 *
 * const dsu = new RollbackDsu(3);
 * dsu.merge(0, 1);
 * const before = dsu.snapshot();
 * dsu.merge(1, 2);
 * dsu.rollback(before);
 * assertEquals([dsu.same(0, 1), dsu.same(0, 2), dsu.groupCount], [true, false, 2]);
 * ```
 */
export class RollbackDsu {
  /** A vertex's parent; for a leader, minus the size of its group. */
  private readonly parents: Int32Array;
  /** For each merge that joined two groups: the leader that lost its place, and the size that its group had. */
  private readonly absorbed: Int32Array;
  private readonly absorbedSizes: Int32Array;
  private merges = 0;

  /** `n` groups of one vertex each. O(n). */
  constructor(n: number) {
    checkSize(n);
    this.parents = new Int32Array(n).fill(-1);
    this.absorbed = new Int32Array(n);
    this.absorbedSizes = new Int32Array(n);
  }

  /** The number of groups. O(1). */
  get groupCount(): number {
    return this.parents.length - this.merges;
  }

  /** Joins the groups of `a` and `b`, and returns the leader of the result. */
  merge(a: number, b: number): number {
    const parents = this.parents;
    const first = this.leader(a);
    const second = this.leader(b);
    if (first === second) return first;
    this.absorbedSizes[this.merges] = -Math.max(parents[first], parents[second]);
    const larger = unionBySize(parents, first, second);
    this.absorbed[this.merges++] = first + second - larger;
    return larger;
  }

  /** Whether `a` and `b` are in one group. */
  same(a: number, b: number): boolean {
    return this.leader(a) === this.leader(b);
  }

  /** The vertex that stands for the group of `vertex`. */
  leader(vertex: number): number {
    checkVertex(vertex, this.parents.length);
    while (this.parents[vertex] >= 0) vertex = this.parents[vertex];
    return vertex;
  }

  /** The number of vertices in the group of `vertex`. */
  size(vertex: number): number {
    return -this.parents[this.leader(vertex)];
  }

  /** A mark of the present state, which holds until a rollback goes back past it. O(1). */
  snapshot(): number {
    return this.merges;
  }

  /** Undoes the merges since `snapshot`. O(1) for each. */
  rollback(snapshot: number): void {
    checkBetween("the snapshot", snapshot, 0, this.merges);
    while (this.merges > snapshot) {
      const vertex = this.absorbed[--this.merges];
      const size = this.absorbedSizes[this.merges];
      this.parents[this.parents[vertex]] += size;
      this.parents[vertex] = -size;
    }
  }
}
