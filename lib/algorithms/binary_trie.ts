/**
 * A binary trie: a multiset of whole numbers that is searched in the order of their exclusive or with any mask. A chain
 * of only children is one node, so a call is O(log n) for random values and O(64) at worst, and memory is O(n).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { BinaryTrie } from "podium/algorithms/binary_trie.ts";
 *
 * const trie = new BinaryTrie([1, 4, 6]);
 * assertEquals([trie.minXor(5), trie.maxXor(5), trie.at(1, 5), trie.rank(4, 5)], [1, 4, 3, 2]);
 * trie.delete(4);
 * assertEquals([...trie], [1, 6]);
 * ```
 *
 * @module
 */
import { indexFromEither } from "../kit/_checks.ts";
import type { Numeric } from "./_arithmetic.ts";
import { bitOf, checkBits, fromBits, highBits, lowBits, topBit } from "./_bits.ts";
import { Container, type Items } from "./_container.ts";
import { doubled } from "./_growth.ts";

const TWIN = "BigBinaryTrie";
/** The fields of a node. Its two children come first; a leaf has the halves of its value there, and a bit of -1. */
const BIT = 2;
const COUNT = 3;
const FIELDS = 4;
/** The root is kept as the first child of a node at 0. An empty trie has 0 there. */
const ROOT = 0;

class XorMultiset<T extends Numeric> extends Container<T> {
  private readonly zero: T;
  /** A node is the index of its first field. The values under it differ first at its bit. */
  private nodes: Int32Array = new Int32Array(4 * FIELDS);
  private used = FIELDS;
  private readonly spareNodes: number[] = [];

  constructor(items: Items<T>, zero: T) {
    super();
    this.zero = zero;
    for (const item of Array.from(items)) this.add(item);
  }

  /** The number of values, with repeats. */
  get size(): number {
    return this.nodes[this.nodes[ROOT] + COUNT];
  }

  add(value: T): void {
    checkBits("the value", value, this.zero, TWIN);
    if (this.used + 2 * FIELDS > this.nodes.length) this.nodes = doubled(this.nodes);
    const nodes = this.nodes;
    const high = highBits(value);
    const low = lowBits(value);
    if (this.size === 0) {
      nodes[ROOT] = this.newLeaf(high, low);
      return;
    }
    const bit = this.firstDifference(high, low);
    let link = ROOT;
    for (let node = nodes[link]; nodes[node + BIT] > bit; node = nodes[link]) {
      nodes[node + COUNT]++;
      link = node + bitOf(high, low, nodes[node + BIT]);
    }
    const old = nodes[link];
    if (bit < 0) {
      nodes[old + COUNT]++;
      return;
    }
    const fork = this.newNode(bit, nodes[old + COUNT] + 1);
    const side = bitOf(high, low, bit);
    nodes[fork + side] = this.newLeaf(high, low);
    nodes[fork + 1 - side] = old;
    nodes[link] = fork;
  }

  /** Removes one copy of `value`. Says whether there was one. */
  delete(value: T): boolean {
    if (!this.has(value)) return false;
    const nodes = this.nodes;
    const high = highBits(value);
    const low = lowBits(value);
    let above = ROOT;
    let link = ROOT;
    for (let node = nodes[link]; nodes[node + BIT] >= 0; node = nodes[link]) {
      nodes[node + COUNT]--;
      above = link;
      link = node + bitOf(high, low, nodes[node + BIT]);
    }
    const leaf = nodes[link];
    if (--nodes[leaf + COUNT] > 0) return true;
    this.spareNodes.push(leaf);
    if (link !== ROOT) this.spareNodes.push(nodes[above]);
    nodes[above] = link === ROOT ? 0 : nodes[link ^ 1];
    return true;
  }

  has(value: T): boolean {
    checkBits("the value", value, this.zero, TWIN);
    return this.size > 0 && this.firstDifference(highBits(value), lowBits(value)) < 0;
  }

  /** The least `value ^ mask`. Requires that there is a value. */
  minXor(mask: T): T {
    checkBits("the mask", mask, this.zero, TWIN);
    if (this.size === 0) throw new RangeError("the trie is empty");
    const high = highBits(mask);
    const low = lowBits(mask);
    return this.maskedValue(this.nearest(high, low), high, low);
  }

  /** The greatest `value ^ mask`. Requires that there is a value. */
  maxXor(mask: T): T {
    if (this.size === 0) throw new RangeError("the trie is empty");
    return this.at(-1, mask);
  }

  /** Of every `value ^ mask`, that of rank `index`: 0 is the least, and -1 the greatest. Requires that there is one. */
  at(index: number, mask: T = this.zero): T {
    checkBits("the mask", mask, this.zero, TWIN);
    const nodes = this.nodes;
    const high = highBits(mask);
    const low = lowBits(mask);
    let rank = indexFromEither(index, this.size);
    let node = nodes[ROOT];
    while (nodes[node + BIT] >= 0) {
      const lesser = node + bitOf(high, low, nodes[node + BIT]);
      const count = nodes[nodes[lesser] + COUNT];
      node = nodes[rank < count ? lesser : lesser ^ 1];
      if (rank >= count) rank -= count;
    }
    return this.maskedValue(node, high, low);
  }

  /** The number of values with `value ^ mask` less than `limit`. */
  rank(limit: T, mask: T = this.zero): number {
    checkBits("the limit", limit, this.zero, TWIN);
    checkBits("the mask", mask, this.zero, TWIN);
    if (this.size === 0) return 0;
    const nodes = this.nodes;
    // Follow the value that would give the limit, as far as any agrees with it.
    const limitHigh = highBits(limit);
    const limitLow = lowBits(limit);
    const high = limitHigh ^ highBits(mask);
    const low = limitLow ^ lowBits(mask);
    const bit = this.firstDifference(high, low);
    let count = 0;
    let node = nodes[ROOT];
    while (nodes[node + BIT] > bit) {
      const link = node + bitOf(high, low, nodes[node + BIT]);
      if (bitOf(limitHigh, limitLow, nodes[node + BIT]) === 1) count += nodes[nodes[link ^ 1] + COUNT];
      node = nodes[link];
    }
    return bit >= 0 && bitOf(limitHigh, limitLow, bit) === 1 ? count + nodes[node + COUNT] : count;
  }

  /** The values in order, with repeats. */
  *[Symbol.iterator](): Generator<T> {
    for (let i = 0; i < this.size; i++) yield this.at(i);
  }

  /** The leaf whose value has the least exclusive or with the given one. Requires that there is one. */
  private nearest(high: number, low: number): number {
    const nodes = this.nodes;
    let node = nodes[ROOT];
    while (nodes[node + BIT] >= 0) node = nodes[node + bitOf(high, low, nodes[node + BIT])];
    return node;
  }

  /** The bit at which a value leaves the trie, or -1 if it is in it. */
  private firstDifference(high: number, low: number): number {
    const leaf = this.nearest(high, low);
    return topBit(this.nodes[leaf] ^ high, this.nodes[leaf + 1] ^ low);
  }

  private maskedValue(leaf: number, high: number, low: number): T {
    return fromBits(this.zero, this.nodes[leaf] ^ high, this.nodes[leaf + 1] ^ low);
  }

  private newNode(bit: number, count: number): number {
    const node = this.spareNodes.pop() ?? (this.used += FIELDS) - FIELDS;
    this.nodes[node + BIT] = bit;
    this.nodes[node + COUNT] = count;
    return node;
  }

  private newLeaf(high: number, low: number): number {
    const leaf = this.newNode(-1, 1);
    this.nodes[leaf] = high;
    this.nodes[leaf + 1] = low;
    return leaf;
  }
}

/** A binary trie of whole numbers from 0 to 2^53 - 1. */
export class BinaryTrie extends XorMultiset<number> {
  constructor(items: Items<number> = []) {
    super(items, 0);
  }
}

/** A binary trie of bigints from 0 to 2^64 - 1. */
export class BigBinaryTrie extends XorMultiset<bigint> {
  constructor(items: Items<bigint> = []) {
    super(items, 0n);
  }
}
