import { checkBetween, checkIndex } from "../kit/_checks.ts";
import { adjacency } from "./_adjacency.ts";
import { Trie } from "./trie.ts";

/**
 * The Aho-Corasick automaton: it finds many patterns in one pass over a text. A state is a node of the patterns' trie:
 * the longest prefix of a pattern that the text so far ends with. It starts at 0.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { AhoCorasick } from "podium/algorithms/aho_corasick.ts";
 *
 * const automaton = new AhoCorasick(["he", "she", "hers"]);
 * assertEquals(automaton.count("she hehe"), [3, 1, 0]);
 * assertEquals(automaton.search("ushers"), [[1, 1], [2, 0], [2, 2]]);
 *
 * let state = 0;
 * for (const letter of "ashe") state = automaton.next(state, letter.charCodeAt(0));
 * assertEquals(automaton.matches[state], 2);
 * ```
 */
export class AhoCorasick {
  /** The states. It must not be changed. */
  readonly trie: Trie = new Trie();
  /** By pattern, its state. */
  readonly ends: Int32Array;
  /** By state: the state of its longest proper suffix, or 0; and the number of patterns that it ends with. */
  readonly links: Int32Array;
  readonly matches: Int32Array;
  /** The states from the shortest to the longest, so that each comes after its link. */
  readonly order: Int32Array;
  private readonly depths: Int32Array;
  /** By letter, where each state goes. A column is made when `next` first needs it. */
  private readonly columns: Map<number, Int32Array> = new Map();

  /** O(n) for patterns of n letters in all. */
  constructor(patterns: ArrayLike<string>) {
    const trie = this.trie;
    this.ends = Int32Array.from({ length: patterns.length }, (_, i) => trie.add(patterns[i]));
    const n = trie.nodeCount;
    const depths = this.depths = new Int32Array(n);
    for (let state = 1; state < n; state++) depths[state] = depths[trie.parent(state)] + 1;
    this.order = adjacency(n, depths, depths.map((_, state) => state)).targets;
    this.links = new Int32Array(n);
    this.matches = new Int32Array(n);
    for (const state of this.order) {
      if (depths[state] > 1) this.links[state] = this.follow(this.links[trie.parent(state)], trie.letter(state));
      this.matches[state] = trie.wordCount(state) + this.matches[this.links[state]];
    }
  }

  /** The state after a letter, which is a UTF-16 code. O(1), and O(n) time and memory for each new letter. */
  next(state: number, letter: number): number {
    checkIndex(state, this.links.length);
    return (this.columns.get(letter) ?? this.addColumn(letter))[state];
  }

  /** How many times each pattern is in `text`, with overlaps. O(n + the text's length). */
  count(text: string): number[] {
    const visits = new Int32Array(this.links.length);
    visits[0] = 1;
    for (let i = 0, state = 0; i < text.length; i++) {
      state = this.follow(state, text.charCodeAt(i));
      visits[state]++;
    }
    for (let i = this.order.length - 1; i > 0; i--) visits[this.links[this.order[i]]] += visits[this.order[i]];
    return Array.from(this.ends, (state) => visits[state]);
  }

  /** Each `[start, pattern]` in `text`, by its end and then its start. O(n + the text's length + their number). */
  search(text: string): [start: number, pattern: number][] {
    const { ends, links, matches } = this;
    const { starts, targets } = adjacency(links.length, ends, ends.map((_, pattern) => pattern));
    // By state, the longest of its proper suffixes that is a pattern; -1 if none is.
    const shorter = new Int32Array(links.length).fill(-1);
    for (const state of this.order.subarray(1)) {
      shorter[state] = this.trie.wordCount(links[state]) > 0 ? links[state] : shorter[links[state]];
    }
    const found: [number, number][] = [];
    for (let end = 0, state = 0; end <= text.length; end++) {
      if (end > 0) state = this.follow(state, text.charCodeAt(end - 1));
      if (matches[state] === 0) continue;
      for (let suffix = state; suffix >= 0; suffix = shorter[suffix]) {
        for (let i = starts[suffix]; i < starts[suffix + 1]; i++) found.push([end - this.depths[suffix], targets[i]]);
      }
    }
    return found;
  }

  /** As `next`, without a table: amortised O(1) along one text. */
  private follow(state: number, letter: number): number {
    for (; state > 0; state = this.links[state]) {
      const child = this.trie.child(state, letter);
      if (child >= 0) return child;
    }
    return Math.max(0, this.trie.child(0, letter));
  }

  private addColumn(letter: number): Int32Array {
    checkBetween("the letter's code", letter, 0, 0xffff);
    const column = new Int32Array(this.links.length);
    for (const state of this.order) {
      const child = this.trie.child(state, letter);
      column[state] = child >= 0 ? child : column[this.links[state]];
    }
    this.columns.set(letter, column);
    return column;
  }
}
