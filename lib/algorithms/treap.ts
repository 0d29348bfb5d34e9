/**
 * An implicit treap: a sequence that can be cut, joined and reversed, with products over ranges. `op`, `e`, `mapping`
 * and `composition` are as for the segment trees, and `op` need not commute. Each call is O(log n) calls of them in
 * expectation, unless it says otherwise.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { LazyTreap, Treap } from "podium/algorithms/treap.ts";
 *
 * const text = new Treap<string>((a, b) => a + b, "", "abcde");
 * text.reverse(1, 4);
 * text.insert(0, text.deleteAt(4));
 * assertEquals(text.prod(0, 5), "eadcb");
 *
 * const add = (a: number, b: number) => a + b;
 * const sums = new LazyTreap<number, number>(add, 0, (f, sum, length) => sum + f * length, add, 0, [1, 2, 3, 4]);
 * sums.apply(0, 2, 10);
 * sums.rotate(0, 1, 4);
 * assertEquals([[...sums], sums.prod(2, 4)], [[12, 3, 4, 11], 15]);
 * ```
 *
 * @module
 */
import { checkIndex, checkRange } from "../kit/_checks.ts";
import { Container, type Items } from "./_container.ts";

/** A node's own fields are up to date. Its children have yet to be `flipped`, and to take `map` if it is `pending`. */
interface Node<S, F> {
  left: Node<S, F> | null;
  right: Node<S, F> | null;
  readonly priority: number;
  size: number;
  item: S;
  /** The product of the subtree, and that of its reverse. */
  forwards: S;
  backwards: S;
  flipped: boolean;
  pending: boolean;
  map: F;
}

/** A treap with maps applied to ranges. `mapping` is also told how many items `x` is the product of. */
export class LazyTreap<S, F> extends Container<S> {
  private readonly op: (a: S, b: S) => S;
  private readonly e: S;
  private readonly mapping: (f: F, x: S, length: number) => S;
  private readonly composition: (f: F, g: F) => F;
  private readonly id: F;
  private root: Node<S, F> | null = null;
  /** The second part that `split` made. */
  private rest: Node<S, F> | null = null;

  /** A sequence of `items`. O(n). */
  constructor(
    op: (a: S, b: S) => S,
    e: S,
    mapping: (f: F, x: S, length: number) => S,
    composition: (f: F, g: F) => F,
    id: F,
    items: Items<S> = [],
  ) {
    super();
    this.op = op;
    this.e = e;
    this.mapping = mapping;
    this.composition = composition;
    this.id = id;
    // The right spine. A node is complete when it leaves.
    const spine: Node<S, F>[] = [];
    for (const item of Array.from(items)) {
      const node = this.newNode(item);
      while (spine.length > 0 && spine[spine.length - 1].priority < node.priority) node.left = this.pull(spine.pop()!);
      if (spine.length > 0) spine[spine.length - 1].right = node;
      spine.push(node);
    }
    while (spine.length > 0) this.root = this.pull(spine.pop()!);
  }

  /** The number of items. O(1). */
  get size(): number {
    return sizeOf(this.root);
  }

  /** The item at `index`. */
  get(index: number): S {
    checkIndex(index, this.size);
    return this.productOf(this.root, index, index + 1);
  }

  /** Replaces the item at `index`. */
  set(index: number, item: S): void {
    checkIndex(index, this.size);
    this.edit(index, index + 1, () => this.newNode(item));
  }

  /** Puts an item before the one at `index`, or at the end if that is the size. */
  insert(index: number, item: S): void {
    checkIndex(index, this.size + 1);
    this.edit(index, index, () => this.newNode(item));
  }

  /** Removes and returns the item at `index`. */
  deleteAt(index: number): S {
    const item = this.get(index);
    this.edit(index, index + 1, () => null);
    return item;
  }

  /** The product of the items from `left` up to, but not including, `right`; `e` if there are none. */
  prod(left: number, right: number): S {
    checkRange(left, right, this.size);
    return this.productOf(this.root, left, right);
  }

  /** Applies `f` to the items from `left` up to, but not including, `right`. */
  apply(left: number, right: number, f: F): void {
    checkRange(left, right, this.size);
    this.applyWithin(this.root, left, right, f);
  }

  /** Reverses the items from `left` up to, but not including, `right`. */
  reverse(left: number, right: number): void {
    checkRange(left, right, this.size);
    this.edit(left, right, (part) => flip(part));
  }

  /** Exchanges the items from `left` up to `middle` with those from `middle` up to `right`, as `std::rotate` does. */
  rotate(left: number, middle: number, right: number): void {
    checkRange(left, middle, this.size);
    checkRange(middle, right, this.size);
    this.edit(left, right, (part) => {
      const front = this.split(part, middle - left);
      return this.join(this.rest, front);
    });
  }

  *[Symbol.iterator](): Generator<S> {
    for (let i = 0; i < this.size; i++) yield this.get(i);
  }

  private newNode(item: S): Node<S, F> {
    return {
      left: null,
      right: null,
      priority: (Math.random() * 2 ** 30) | 0,
      size: 1,
      item,
      forwards: item,
      backwards: item,
      flipped: false,
      pending: false,
      map: this.id,
    };
  }

  /** Cuts a range out, and puts what `change` makes of it in its place. */
  private edit(left: number, right: number, change: (part: Node<S, F> | null) => Node<S, F> | null): void {
    const front = this.split(this.root, left);
    const part = this.split(this.rest, right - left);
    const back = this.rest;
    this.root = this.join(front, this.join(change(part), back));
  }

  /** Returns the first `count` items, and leaves the others in `rest`. */
  private split(node: Node<S, F> | null, count: number): Node<S, F> | null {
    if (node === null || count === 0 || count === node.size) {
      this.rest = count === 0 ? node : null;
      return count === 0 ? null : node;
    }
    this.push(node);
    const before = sizeOf(node.left);
    if (count > before) {
      node.right = this.split(node.right, count - before - 1);
      return this.pull(node);
    }
    const front = this.split(node.left, count);
    node.left = this.rest;
    this.rest = this.pull(node);
    return front;
  }

  private join(front: Node<S, F> | null, back: Node<S, F> | null): Node<S, F> | null {
    if (front === null) return back;
    if (back === null) return front;
    if (front.priority > back.priority) {
      this.push(front);
      front.right = this.join(front.right, back);
      return this.pull(front);
    }
    this.push(back);
    back.left = this.join(front, back.left);
    return this.pull(back);
  }

  /** The product of what the subtree has of a range, which is counted from its first item. */
  private productOf(node: Node<S, F> | null, left: number, right: number): S {
    if (node === null) return this.e;
    if (left <= 0 && right >= node.size) return node.forwards;
    this.push(node);
    const own = sizeOf(node.left);
    if (right <= own) return this.productOf(node.left, left, right);
    if (left > own) return this.productOf(node.right, left - own - 1, right - own - 1);
    const front = left < own ? this.op(this.productOf(node.left, left, own), node.item) : node.item;
    return right > own + 1 ? this.op(front, this.productOf(node.right, 0, right - own - 1)) : front;
  }

  private applyWithin(node: Node<S, F> | null, left: number, right: number, f: F): void {
    if (node === null || right <= 0 || left >= node.size) return;
    if (left <= 0 && right >= node.size) return this.applyTo(node, f);
    this.push(node);
    const own = sizeOf(node.left);
    this.applyWithin(node.left, left, right, f);
    if (left <= own && own < right) node.item = this.mapping(f, node.item, 1);
    this.applyWithin(node.right, left - own - 1, right - own - 1, f);
    this.pull(node);
  }

  private applyTo(node: Node<S, F> | null, f: F): void {
    if (node === null) return;
    node.item = this.mapping(f, node.item, 1);
    node.forwards = this.mapping(f, node.forwards, node.size);
    node.backwards = this.mapping(f, node.backwards, node.size);
    node.map = node.pending ? this.composition(f, node.map) : f;
    node.pending = true;
  }

  private push(node: Node<S, F>): void {
    if (node.flipped) {
      flip(node.left);
      flip(node.right);
      node.flipped = false;
    }
    if (node.pending) {
      this.applyTo(node.left, node.map);
      this.applyTo(node.right, node.map);
      node.pending = false;
    }
  }

  private pull(node: Node<S, F>): Node<S, F> {
    const { left, right } = node;
    let forwards = node.item;
    let backwards = node.item;
    if (left !== null) {
      forwards = this.op(left.forwards, forwards);
      backwards = this.op(backwards, left.backwards);
    }
    if (right !== null) {
      forwards = this.op(forwards, right.forwards);
      backwards = this.op(right.backwards, backwards);
    }
    node.size = sizeOf(left) + 1 + sizeOf(right);
    node.forwards = forwards;
    node.backwards = backwards;
    return node;
  }
}

function sizeOf<S, F>(node: Node<S, F> | null): number {
  return node === null ? 0 : node.size;
}

function flip<S, F>(node: Node<S, F> | null): Node<S, F> | null {
  if (node === null) return null;
  const { left, forwards } = node;
  node.left = node.right;
  node.right = left;
  node.forwards = node.backwards;
  node.backwards = forwards;
  node.flipped = !node.flipped;
  return node;
}

/** A treap without maps. */
export class Treap<S> extends LazyTreap<S, false> {
  /** A sequence of `items`. O(n). */
  constructor(op: (a: S, b: S) => S, e: S, items: Items<S> = []) {
    super(op, e, (_, x) => x, (f) => f, false, items);
  }
}
