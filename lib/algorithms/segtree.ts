import { checkIndex, checkRange } from "../kit/_checks.ts";
import { Container } from "./_container.ts";
import { checkHoldsOfIdentity, searchLeft, searchRight, treeNodes } from "./_tree_nodes.ts";

/**
 * A segment tree: an array with products over ranges, for any associative `op` with identity `e`. `op` must not change
 * its arguments. Each call is O(log n) calls of `op`, unless it says otherwise.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Segtree } from "podium/algorithms/segtree.ts";
 *
 * const tree = new Segtree<number>((a, b) => Math.max(a, b), 0, [3, 1, 4, 1, 5]);
 * tree.set(1, 2);
 * assertEquals(tree.prod(1, 4), 4);
 * assertEquals(tree.maxRight(0, (largest) => largest < 4), 2);
 * ```
 */
export class Segtree<S> extends Container<S> {
  private readonly op: (a: S, b: S) => S;
  private readonly e: S;
  private readonly length: number;
  private readonly leaves: number;
  private readonly nodes: S[];

  /** A tree of that many identities, or of the given items. O(n). */
  constructor(op: (a: S, b: S) => S, e: S, items: number | ArrayLike<S>) {
    super();
    this.op = op;
    this.e = e;
    this.length = typeof items === "number" ? items : items.length;
    this.nodes = treeNodes(op, e, items);
    this.leaves = this.nodes.length >> 1;
  }

  /** Replaces the item at `index`. */
  set(index: number, item: S): void {
    checkIndex(index, this.length);
    const nodes = this.nodes;
    nodes[this.leaves + index] = item;
    for (let node = (this.leaves + index) >> 1; node > 0; node >>= 1) {
      nodes[node] = this.op(nodes[2 * node], nodes[2 * node + 1]);
    }
  }

  /** The item at `index`. O(1). */
  get(index: number): S {
    checkIndex(index, this.length);
    return this.nodes[this.leaves + index];
  }

  /** The product of the items from `left` up to, but not including, `right`; `e` if there are none. */
  prod(left: number, right: number): S {
    checkRange(left, right, this.length);
    let front = this.e;
    let back = this.e;
    for (let low = this.leaves + left, high = this.leaves + right; low < high; low >>= 1, high >>= 1) {
      if (low & 1) front = this.op(front, this.nodes[low++]);
      if (high & 1) back = this.op(this.nodes[--high], back);
    }
    return this.op(front, back);
  }

  /** The product of all the items. O(1). */
  allProd(): S {
    return this.nodes[1];
  }

  /** The largest `right` with `holds(prod(left, right))`. `holds` must be true of `e`, and once false stay false. */
  maxRight(left: number, holds: (product: S) => boolean): number {
    checkRange(left, this.length, this.length);
    checkHoldsOfIdentity(holds(this.e));
    const leaf = searchRight(this.op, this.e, this.nodes, this.leaves + left, holds, () => {});
    return Math.min(leaf - this.leaves, this.length);
  }

  /** The smallest `left` with `holds(prod(left, right))`. `holds` must be true of `e`, and once false stay false. */
  minLeft(right: number, holds: (product: S) => boolean): number {
    checkRange(0, right, this.length);
    checkHoldsOfIdentity(holds(this.e));
    return searchLeft(this.op, this.e, this.nodes, this.leaves + right, holds, () => {}) - this.leaves;
  }

  *[Symbol.iterator](): Generator<S> {
    for (let i = 0; i < this.length; i++) yield this.get(i);
  }
}
