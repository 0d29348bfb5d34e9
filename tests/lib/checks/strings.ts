import { AhoCorasick } from "../../../lib/algorithms/aho_corasick.ts";
import { RollingHash } from "../../../lib/algorithms/rolling_hash.ts";
import { lcpArray, manacher, suffixArray, zAlgorithm } from "../../../lib/algorithms/string.ts";
import { Trie } from "../../../lib/algorithms/trie.ts";
import type { Random } from "../../../lib/kit/random.ts";
import { expect, expectItems, expectRefusal, indexes, randomItems, randomRange, randomText } from "./expect.ts";

function sharedLength(text: string, a: number, b: number) {
  let length = 0;
  while (Math.max(a, b) + length < text.length && text[a + length] === text[b + length]) length++;
  return length;
}

export function checkString(random: Random) {
  // Fibonacci words make the suffix sort recurse deepest.
  const texts = ["b", "a"];
  for (let i = 2; i < 13; i++) texts.push(texts[i - 1] + texts[i - 2]);
  for (let round = 0; round < 400; round++) {
    texts.push(randomItems(random, round % 50, 0, round % 4).map((letter) => "abé東"[letter]).join(""));
  }
  for (const text of texts) {
    const starts = indexes(text.length);
    const order = starts.slice().sort((a, b) => text.slice(a) < text.slice(b) ? -1 : 1);
    const shared = order.slice(1).map((start, rank) => sharedLength(text, order[rank], start));
    const prefixes = starts.map((start) => sharedLength(text, 0, start));
    expectItems("suffixArray", suffixArray(text), order);
    expectItems("lcpArray", lcpArray(text, order), shared);
    expectItems("zAlgorithm", zAlgorithm(text), prefixes);
    const palindromes = indexes(Math.max(0, 2 * text.length - 1)).map((centre) => {
      let left = (centre + 1) >> 1;
      while (left > 0 && centre - left + 1 < text.length && text[left - 1] === text[centre - left + 1]) left--;
      return centre - 2 * left + 1;
    });
    expectItems("manacher", manacher(text), palindromes);
    for (const scale of [1, 0.25, 4294967296]) {
      const numbers = starts.map((i) => (text.charCodeAt(i) - 97) * scale);
      expectItems("suffixArray of numbers", suffixArray(numbers), order);
      expectItems("lcpArray of numbers", lcpArray(numbers, order), shared);
      expectItems("zAlgorithm of numbers", zAlgorithm(numbers), prefixes);
    }
  }
  expectRefusal("the suffix array has 1 items, expected 2", () => lcpArray("ab", [0]));
}

export function checkRollingHash(random: Random) {
  // Among the numbers, some differ by a prime of the hash, by both, and by a power of two.
  const numbers = [0, 94905947, 94905947 * 94905803, -1, 2 ** 26, -(2 ** 52), 2 ** 52];
  for (let round = 0; round < 40; round++) {
    const text = randomText(random, round, "0123456".slice(0, 1 + round % 7));
    const items = text.split("").map((digit) => numbers[Number(digit)]);
    for (const hashed of [new RollingHash(text), new RollingHash(items)]) {
      const texts = new Map<number, string>();
      const hashes = new Map<string, number>();
      for (let step = 0; step < 60; step++) {
        const [left, right] = randomRange(random, round);
        const hash = hashed.hash(left, right);
        const part = text.slice(left, right);
        expect("the text of a hash", texts.get(hash) ?? part, part);
        expect("the hash of a text", hashes.get(part) ?? hash, hash);
        texts.set(hash, part);
        hashes.set(part, hash);
        expect("lcp", hashed.lcp(left, right), sharedLength(text, left, right));
        expect("concat", RollingHash.concat(hashed.hash(0, left), hash, right - left), hashed.hash(0, right));
      }
    }
  }
  expect("lcp of two texts", new RollingHash("banana").lcp(1, 2, new RollingHash("bean")), 2);
}

export function checkTrie(random: Random) {
  const trie = new Trie();
  const words: string[] = [];
  for (let step = 0; step < 800; step++) {
    const word = randomText(random, random.below(6), "ab東\0");
    const place = words.indexOf(word);
    expect("has", trie.has(word), place >= 0);
    if (random.below(3) === 0) {
      expect("delete", trie.delete(word), place >= 0);
      if (place >= 0) words.splice(place, 1);
    } else {
      words.push(word);
      expect("the node that add returns", trie.add(word), trie.find(word));
    }
    const node = trie.find(word);
    expect("wordCount", trie.wordCount(node), words.filter((other) => other === word).length);
    expect("prefixCount", trie.prefixCount(node), words.filter((other) => other.startsWith(word)).length);
    if (node > 0) expect("the child of a parent", trie.child(trie.parent(node), trie.letter(node)), node);
  }
  expect("size", trie.size, words.length);
  expectItems("the words", [...trie], words.sort());
}

export function checkAhoCorasick(random: Random) {
  for (let round = 0; round < 100; round++) {
    const patterns = indexes(round % 8).map(() => randomText(random, random.below(5), "ab"));
    const text = randomText(random, 20, "aabbc");
    const automaton = new AhoCorasick(patterns);
    const found: number[][] = [];
    for (let end = 0, state = 0; end <= text.length; end++) {
      if (end > 0) state = automaton.next(state, text.charCodeAt(end - 1));
      const before = found.length;
      for (let start = 0; start <= end; start++) {
        for (let i = 0; i < patterns.length; i++) if (text.slice(start, end) === patterns[i]) found.push([start, i]);
      }
      expect("matches", automaton.matches[state], found.length - before);
    }
    expect("search", automaton.search(text).join(";"), found.join(";"));
    expectItems("count", automaton.count(text), patterns.map((_, i) => found.filter((match) => match[1] === i).length));
  }
}
