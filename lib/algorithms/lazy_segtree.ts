import { checkIndex, checkRange } from "../kit/_checks.ts";
import { Container } from "./_container.ts";
import { checkHoldsOfIdentity, searchLeft, searchRight, treeNodes } from "./_tree_nodes.ts";

/**
 * A {@linkcode LazySegtree} whose `mapping` is also told how many items `x` is the product of. A sum then need not carry
 * its length and can be a plain number, which JavaScript stores several times faster than an object.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { LazySegtreeWithLength } from "podium/algorithms/lazy_segtree.ts";
 *
 * // Add to a range, and sum a range.
 * const add = (a: number, b: number) => a + b;
 * const tree = new LazySegtreeWithLength<number, number>(add, 0, (f, sum, length) => sum + f * length, add, 0, 100);
 * tree.apply(10, 30, 2);
 * assertEquals(tree.prod(0, 15), 10);
 * ```
 */
export class LazySegtreeWithLength<S, F> extends Container<S> {
  private readonly op: (a: S, b: S) => S;
  private readonly e: S;
  private readonly mapping: (f: F, x: S, length: number) => S;
  private readonly composition: (f: F, g: F) => F;
  private readonly length: number;
  private readonly leaves: number;
  private readonly height: number;
  private readonly nodes: S[];
  /** Where `pending` is 1, the map that has reached a node but not yet its children. */
  private readonly maps: F[];
  private readonly pending: Uint8Array;

  /** A tree of that many identities, or of the given items. O(n). */
  constructor(
    op: (a: S, b: S) => S,
    e: S,
    mapping: (f: F, x: S, length: number) => S,
    composition: (f: F, g: F) => F,
    id: F,
    items: number | ArrayLike<S>,
  ) {
    super();
    this.op = op;
    this.e = e;
    this.mapping = mapping;
    this.composition = composition;
    this.length = typeof items === "number" ? items : items.length;
    this.nodes = treeNodes(op, e, items);
    this.leaves = this.nodes.length >> 1;
    this.height = 31 - Math.clz32(this.leaves);
    this.maps = new Array<F>(this.leaves).fill(id);
    this.pending = new Uint8Array(this.leaves);
  }

  /** Replaces the item at `index`. */
  set(index: number, item: S): void {
    checkIndex(index, this.length);
    const leaf = this.leaves + index;
    this.pushDownTo(leaf);
    this.nodes[leaf] = item;
    for (let node = leaf >> 1; node > 0; node >>= 1) this.pull(node);
  }

  /** The item at `index`. */
  get(index: number): S {
    checkIndex(index, this.length);
    return this.withMapsAbove(this.leaves + index, this.nodes[this.leaves + index], 1);
  }

  /** The product of the items from `left` up to, but not including, `right`; `e` if there are none. */
  prod(left: number, right: number): S {
    checkRange(left, right, this.length);
    if (left === right) return this.e;
    if (left + 1 === right) return this.get(left);
    // Climb from both ends and apply the pending maps to the products, so that nothing is stored.
    const { nodes, maps, pending } = this;
    let a = this.leaves + left;
    let b = this.leaves + right - 1;
    let front = nodes[a];
    let back = nodes[b];
    for (let level = 1; a >> 1 !== b >> 1; level++) {
      if ((a & 1) === 0) front = this.op(front, nodes[a + 1]);
      if ((b & 1) === 1) back = this.op(nodes[b - 1], back);
      a >>= 1;
      b >>= 1;
      if (pending[a] !== 0) front = this.mapping(maps[a], front, ((a + 1) << level) - this.leaves - left);
      if (pending[b] !== 0) back = this.mapping(maps[b], back, this.leaves + right - (b << level));
    }
    return this.withMapsAbove(a, this.op(front, back), right - left);
  }

  /** The product of all the items. O(1). */
  allProd(): S {
    return this.nodes[1];
  }

  /** Applies `f` to the items from `left` up to, but not including, `right`. */
  apply(left: number, right: number, f: F): void {
    checkRange(left, right, this.length);
    if (left === right) return;
    const first = this.leaves + left;
    const last = this.leaves + right - 1;
    this.pushDownTo(first);
    this.pushDownTo(last);
    for (let low = first, high = last + 1; low < high; low >>= 1, high >>= 1) {
      if (low & 1) this.applyTo(low++, f);
      if (high & 1) this.applyTo(--high, f);
    }
    for (let a = first >> 1, b = last >> 1; a > 0; a >>= 1, b >>= 1) {
      // A node with a pending map took `f` whole just now, and is right as it stands.
      if (this.pending[a] === 0) this.pull(a);
      if (b !== a && this.pending[b] === 0) this.pull(b);
    }
  }

  /** Applies `f` to the item at `index`. */
  applyAt(index: number, f: F): void {
    this.set(index, this.mapping(f, this.get(index), 1));
  }

  /** The largest `right` with `holds(prod(left, right))`. `holds` must be true of `e`, and once false stay false. */
  maxRight(left: number, holds: (product: S) => boolean): number {
    checkRange(left, this.length, this.length);
    checkHoldsOfIdentity(holds(this.e));
    if (left === this.length) return left;
    this.pushDownTo(this.leaves + left);
    const leaf = searchRight(this.op, this.e, this.nodes, this.leaves + left, holds, (node) => this.push(node));
    return Math.min(leaf - this.leaves, this.length);
  }

  /** The smallest `left` with `holds(prod(left, right))`. `holds` must be true of `e`, and once false stay false. */
  minLeft(right: number, holds: (product: S) => boolean): number {
    checkRange(0, right, this.length);
    checkHoldsOfIdentity(holds(this.e));
    if (right === 0) return 0;
    this.pushDownTo(this.leaves + right - 1);
    return searchLeft(this.op, this.e, this.nodes, this.leaves + right, holds, (node) => this.push(node)) - this.leaves;
  }

  *[Symbol.iterator](): Generator<S> {
    for (let i = 0; i < this.length; i++) yield this.get(i);
  }

  private withMapsAbove(node: number, product: S, length: number): S {
    for (let above = node >> 1; above > 0; above >>= 1) {
      if (this.pending[above] !== 0) product = this.mapping(this.maps[above], product, length);
    }
    return product;
  }

  private applyTo(node: number, f: F): void {
    this.nodes[node] = this.mapping(f, this.nodes[node], this.leaves >> (31 - Math.clz32(node)));
    if (node >= this.leaves) return;
    this.maps[node] = this.pending[node] === 0 ? f : this.composition(f, this.maps[node]);
    this.pending[node] = 1;
  }

  private push(node: number): void {
    if (this.pending[node] === 0) return;
    this.pending[node] = 0;
    this.applyTo(2 * node, this.maps[node]);
    this.applyTo(2 * node + 1, this.maps[node]);
  }

  private pushDownTo(leaf: number): void {
    for (let level = this.height; level > 0; level--) this.push(leaf >> level);
  }

  private pull(node: number): void {
    this.nodes[node] = this.op(this.nodes[2 * node], this.nodes[2 * node + 1]);
  }
}

/**
 * A segment tree with lazy propagation: products over ranges, and maps applied to ranges.
 *
 * - `op` is associative, with identity `e`.
 * - `mapping(f, x)` applies a map, and `mapping(f, op(x, y))` equals `op(mapping(f, x), mapping(f, y))`.
 * - `composition(f, g)` is the map that applies `g` and then `f`; `id` changes nothing.
 *
 * None may change its arguments. Each call is O(log n) calls of them, unless it says otherwise.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { LazySegtree } from "podium/algorithms/lazy_segtree.ts";
 *
 * // Add to a range, and find the least in a range.
 * const add = (a: number, b: number) => a + b;
 * const tree = new LazySegtree<number, number>((a, b) => Math.min(a, b), Infinity, add, add, 0, [3, 1, 4, 1, 5]);
 * tree.apply(1, 4, 10);
 * assertEquals([tree.prod(1, 5), tree.get(2)], [5, 14]);
 * ```
 */
export class LazySegtree<S, F> extends LazySegtreeWithLength<S, F> {
  /** A tree of that many identities, or of the given items. O(n). */
  constructor(
    op: (a: S, b: S) => S,
    e: S,
    mapping: (f: F, x: S) => S,
    composition: (f: F, g: F) => F,
    id: F,
    items: number | ArrayLike<S>,
  ) {
    // The length is withheld, since a mapping such as `Math.max` would take it for one more value.
    super(op, e, (f, x) => mapping(f, x), composition, id, items);
  }
}
