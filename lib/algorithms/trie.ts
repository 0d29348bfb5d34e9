import { checkBetween, checkIndex } from "../kit/_checks.ts";
import { mix } from "../kit/hash.ts";
import { Container, type Items } from "./_container.ts";
import { doubled } from "./_growth.ts";

const FIRST_ROOM = 16;

/**
 * A trie: a multiset of words, as a tree of their prefixes. Node 0 is the empty prefix, and the others are numbered as
 * they are made, so a node comes after its parent. A letter is a UTF-16 code, as `charCodeAt` gives. Memory does not
 * depend on the alphabet. A call is O(1) for each letter, in expectation. For the bits of numbers, see `BinaryTrie`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Trie } from "podium/algorithms/trie.ts";
 *
 * const trie = new Trie(["to", "tea", "tea"]);
 * const node = trie.find("te");
 * assertEquals([trie.prefixCount(node), trie.wordCount(node), trie.find("x")], [2, 0, -1]);
 * assertEquals(trie.wordCount(trie.child(node, "a".charCodeAt(0))), 2);
 * assertEquals([...trie], ["tea", "tea", "to"]);
 * ```
 */
export class Trie extends Container<string> {
  private nodes = 1;
  /** By node: its parent, the letter that leads from there, and the words that end at it and that pass through it. */
  private parents: Int32Array = new Int32Array(FIRST_ROOM);
  private letters: Int32Array = new Int32Array(FIRST_ROOM);
  private endings: Int32Array = new Int32Array(FIRST_ROOM);
  private passings: Int32Array = new Int32Array(FIRST_ROOM);
  /** Most nodes directly follow their parent. The others are in this hash table, by parent and letter; 0 is no node. */
  private slots: Int32Array = new Int32Array(FIRST_ROOM);
  private branches = 0;

  constructor(words: Items<string> = []) {
    super();
    this.parents[0] = -1;
    for (const word of Array.from(words)) this.add(word);
  }

  /** The number of words, with repeats. */
  get size(): number {
    return this.passings[0];
  }

  /** The number of nodes. None is ever removed. */
  get nodeCount(): number {
    return this.nodes;
  }

  /** Adds a word, and returns its node. */
  add(word: string): number {
    let node = 0;
    this.passings[0]++;
    for (let i = 0; i < word.length; i++) {
      const child = this.child(node, word.charCodeAt(i));
      node = child >= 0 ? child : this.addChild(node, word.charCodeAt(i));
      this.passings[node]++;
    }
    this.endings[node]++;
    return node;
  }

  /** Removes one copy of a word. Says whether there was one. */
  delete(word: string): boolean {
    const end = this.find(word);
    if (this.wordCount(end) === 0) return false;
    this.endings[end]--;
    for (let node = end; node >= 0; node = this.parents[node]) this.passings[node]--;
    return true;
  }

  has(word: string): boolean {
    return this.wordCount(this.find(word)) > 0;
  }

  /** The node of a prefix, or -1 if there is none. */
  find(prefix: string): number {
    let node = 0;
    for (let i = 0; i < prefix.length && node >= 0; i++) node = this.child(node, prefix.charCodeAt(i));
    return node;
  }

  /** The node that `letter` leads to from `node`, or -1 if there is none. */
  child(node: number, letter: number): number {
    checkIndex(node, this.nodes);
    checkBetween("the letter's code", letter, 0, 0xffff);
    if (node + 1 < this.nodes && this.parents[node + 1] === node && this.letters[node + 1] === letter) return node + 1;
    const child = this.slots[this.slotOf(node, letter)];
    return child === 0 ? -1 : child;
  }

  /** The node one letter shorter; -1 for node 0. */
  parent(node: number): number {
    checkIndex(node, this.nodes);
    return this.parents[node];
  }

  /** The last letter of a node other than 0. */
  letter(node: number): number {
    checkBetween("the node", node, 1, this.nodes - 1);
    return this.letters[node];
  }

  /** The number of words that end at `node`; 0 for -1. */
  wordCount(node: number): number {
    checkBetween("the node", node, -1, this.nodes - 1);
    return node < 0 ? 0 : this.endings[node];
  }

  /** The number of words that start with the prefix of `node`; 0 for -1. */
  prefixCount(node: number): number {
    checkBetween("the node", node, -1, this.nodes - 1);
    return node < 0 ? 0 : this.passings[node];
  }

  /** The words in dictionary order, with repeats. */
  *[Symbol.iterator](): Generator<string> {
    const words: string[] = [];
    for (let end = 0; end < this.nodes; end++) {
      if (this.endings[end] === 0) continue;
      const letters: string[] = [];
      for (let node = end; node > 0; node = this.parents[node]) letters.push(String.fromCharCode(this.letters[node]));
      const word = letters.reverse().join("");
      for (let copy = 0; copy < this.endings[end]; copy++) words.push(word);
    }
    for (const word of words.sort()) yield word;
  }

  /** The slot that has this child, or else the free one where it belongs. */
  private slotOf(parent: number, letter: number): number {
    const { slots, parents, letters } = this;
    let slot = mix((Math.imul(parent, 65599) + letter) | 0) & (slots.length - 1);
    while (slots[slot] !== 0 && (parents[slots[slot]] !== parent || letters[slots[slot]] !== letter)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private addChild(parent: number, letter: number): number {
    const node = this.nodes++;
    if (node === this.parents.length) {
      this.parents = doubled(this.parents);
      this.letters = doubled(this.letters);
      this.endings = doubled(this.endings);
      this.passings = doubled(this.passings);
    }
    this.parents[node] = parent;
    this.letters[node] = letter;
    if (node === parent + 1) return node;
    this.slots[this.slotOf(parent, letter)] = node;
    if (4 * ++this.branches > this.slots.length) {
      const old = this.slots;
      this.slots = new Int32Array(2 * old.length);
      for (const other of old) {
        if (other !== 0) this.slots[this.slotOf(this.parents[other], this.letters[other])] = other;
      }
    }
    return node;
  }
}
