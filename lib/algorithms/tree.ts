import { checkBetween, checkVertex, checkWhole } from "../kit/_checks.ts";
import type { Edge } from "./_adjacency.ts";

/** A part of a path: the positions from `left` up to, but not including, `right`. */
export interface PathRange {
  left: number;
  right: number;
  /** Whether the path runs through it towards the root, which is from its last position to its first. */
  upward: boolean;
}

/**
 * A rooted tree on the vertices 0 to n - 1, with its Euler tour and heavy-light decomposition. Each vertex has a
 * position, such that a subtree is one range of positions and a path O(log n) ranges. Keep values by position in a
 * Fenwick or segment tree, and an edge's value at its lower vertex. Each call is O(log n), unless it says otherwise.
 * A deep tree is safe.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { FenwickTree } from "podium/algorithms/fenwick_tree.ts";
 * import { Tree } from "podium/algorithms/tree.ts";
 *
 * const tree = new Tree(5, [[0, 1], [0, 2], [2, 3], [2, 4]]);
 * assertEquals([tree.lca(3, 4), tree.distance(1, 4), tree.jump(1, 4, 2)], [2, 3, 2]);
 *
 * const values = [1, 10, 100, 1000, 10000];
 * const sums = new FenwickTree(Array.from(tree.order, (vertex) => values[vertex]));
 * assertEquals(sums.sum(...tree.subtree(2)), 11100);
 * assertEquals(tree.path(1, 3).reduce((sum, { left, right }) => sum + sums.sum(left, right), 0), 1111);
 * ```
 */
export class Tree {
  /** By vertex: its parent and the index of the edge to it, both -1 for the root; and its edges from the root. */
  readonly parents: Int32Array;
  readonly parentEdges: Int32Array;
  readonly depths: Int32Array;
  /** By vertex: the number of vertices in its subtree, and its position. */
  readonly sizes: Int32Array;
  readonly positions: Int32Array;
  /** The vertex at each position. It is a preorder, so each comes after its parent. */
  readonly order: Int32Array;
  /** By position: where its heavy path starts, and where the parent of that start is. */
  private readonly heads: Int32Array;
  private readonly exits: Int32Array;

  /** Requires n - 1 edges `[a, b]` that join all the vertices. An edge may have more items, such as a weight. O(n). */
  constructor(n: number, edges: ArrayLike<Edge>, root: number = 0) {
    checkBetween("the size", n, 1, 0x3fffffff);
    checkVertex(root, n);
    if (edges.length !== n - 1) throw new RangeError(`there are ${edges.length} edges, expected ${n - 1}`);
    const parents = this.parents = new Int32Array(n);
    this.parentEdges = new Int32Array(n);
    const upwards = peel(edges, root, parents, this.parentEdges);

    const sizes = this.sizes = new Int32Array(n).fill(1);
    const heavy = new Int32Array(n).fill(-1);
    for (const vertex of upwards) {
      const parent = parents[vertex];
      sizes[parent] += sizes[vertex];
      if (heavy[parent] < 0 || sizes[vertex] > sizes[heavy[parent]]) heavy[parent] = vertex;
    }

    const depths = this.depths = new Int32Array(n);
    const positions = this.positions = new Int32Array(n);
    const order = this.order = new Int32Array(n).fill(root);
    const heads = this.heads = new Int32Array(n);
    const exits = this.exits = new Int32Array(n).fill(-1);
    // The heavy child follows its parent. The others fill the parent's range from its end, which is here.
    const ends = new Int32Array(n).fill(n);
    for (const vertex of upwards.reverse()) {
      const parent = parents[vertex];
      const above = positions[parent];
      const isHeavy = heavy[parent] === vertex;
      const position = isHeavy ? above + 1 : ends[parent] -= sizes[vertex];
      depths[vertex] = depths[parent] + 1;
      positions[vertex] = position;
      ends[vertex] = position + sizes[vertex];
      order[position] = vertex;
      heads[position] = isHeavy ? heads[above] : position;
      exits[position] = isHeavy ? exits[above] : above;
    }
  }

  /** The children of `vertex`, the largest first. O(their number). */
  children(vertex: number): number[] {
    const [left, right] = this.subtree(vertex);
    const children: number[] = [];
    for (let at = left + 1; at < right; at += this.sizes[this.order[at]]) children.push(this.order[at]);
    return children;
  }

  /** The positions of the subtree of `vertex`, from `left` up to, but not including, `right`. O(1). */
  subtree(vertex: number): [left: number, right: number] {
    const left = this.positionOf(vertex);
    return [left, left + this.sizes[vertex]];
  }

  /** Whether `vertex` is in the subtree of `ancestor`, which includes itself. O(1). */
  isAncestor(ancestor: number, vertex: number): boolean {
    const offset = this.positionOf(vertex) - this.positionOf(ancestor);
    return offset >= 0 && offset < this.sizes[ancestor];
  }

  /** The lowest common ancestor. */
  lca(a: number, b: number): number {
    const { heads, exits } = this;
    let first = this.positionOf(a);
    let second = this.positionOf(b);
    while (true) {
      const later = Math.max(first, second);
      first = Math.min(first, second);
      if (heads[later] <= first) return this.order[first];
      second = exits[later];
    }
  }

  /** The number of edges between two vertices. */
  distance(a: number, b: number): number {
    const top = this.lca(a, b);
    return this.depths[a] + this.depths[b] - 2 * this.depths[top];
  }

  /** The vertex `steps` edges above `vertex`, or -1 if that is past the root. */
  ancestor(vertex: number, steps: number): number {
    let at = this.positionOf(vertex);
    checkWhole("the number of steps", steps, 0);
    if (steps > this.depths[vertex]) return -1;
    for (; at - steps < this.heads[at]; at = this.exits[at]) steps -= at - this.heads[at] + 1;
    return this.order[at - steps];
  }

  /** The vertex `steps` edges along the path from `from` to `to`, or -1 if that is past its end. */
  jump(from: number, to: number, steps: number): number {
    checkWhole("the number of steps", steps, 0);
    const top = this.depths[this.lca(from, to)];
    const up = this.depths[from] - top;
    const length = up + this.depths[to] - top;
    if (steps > length) return -1;
    return steps <= up ? this.ancestor(from, steps) : this.ancestor(to, length - steps);
  }

  /** The positions of the vertices on a path, in its order. For its edges only, the highest vertex is left out. */
  path(from: number, to: number, edgesOnly: boolean = false): PathRange[] {
    const { heads, exits } = this;
    const ranges: PathRange[] = [];
    let start = this.positionOf(from);
    const end = this.positionOf(to);
    const top = this.positions[this.lca(from, to)];
    for (; heads[start] > top; start = exits[start]) {
      ranges.push({ left: heads[start], right: start + 1, upward: true });
    }
    if (start > top) ranges.push({ left: top + 1, right: start + 1, upward: true });
    this.descend(top, end, edgesOnly ? top + 1 : top, ranges);
    return ranges;
  }

  /** Adds the ranges from `top` down to `end`, the first of which starts at `left`. */
  private descend(top: number, end: number, left: number, ranges: PathRange[]): void {
    const head = this.heads[end];
    if (head > top) this.descend(top, this.exits[end], left, ranges);
    if (left <= end) ranges.push({ left: Math.max(head, left), right: end + 1, upward: false });
  }

  private positionOf(vertex: number): number {
    checkVertex(vertex, this.positions.length);
    return this.positions[vertex];
  }
}

/**
 * Finds each parent and the edge to it, and returns all but the root with children before their parents. It removes
 * leaves one at a time: a vertex keeps the exclusive or of its neighbours, which is its parent once no other is left.
 */
function peel(
  edges: ArrayLike<Edge>,
  root: number,
  parents: Int32Array,
  parentEdges: Int32Array,
): Int32Array {
  const n = parents.length;
  const degrees = new Int32Array(n);
  const attach = (vertex: number, neighbour: number, edge: number): void => {
    checkVertex(vertex, n);
    degrees[vertex]++;
    parents[vertex] ^= neighbour;
    parentEdges[vertex] ^= edge;
  };
  for (let edge = 0; edge < edges.length; edge++) {
    attach(edges[edge][0], edges[edge][1], edge);
    attach(edges[edge][1], edges[edge][0], edge);
  }
  const upwards = new Int32Array(n - 1);
  let count = 0;
  for (let first = 0; first < n; first++) {
    for (let leaf = first; degrees[leaf] === 1 && leaf !== root; leaf = parents[leaf]) {
      const parent = parents[leaf];
      upwards[count++] = leaf;
      degrees[leaf] = 0;
      degrees[parent]--;
      parents[parent] ^= leaf;
      parentEdges[parent] ^= parentEdges[leaf];
    }
  }
  if (count < n - 1) throw new RangeError("the edges have a cycle, expected a tree");
  parents[root] = -1;
  parentEdges[root] = -1;
  return upwards;
}
