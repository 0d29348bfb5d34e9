import { lcpArray, suffixArray, zAlgorithm } from "../../../lib/algorithms/string.ts";
import type { Random } from "../../../lib/kit/random.ts";
import { expectItems, expectRefusal, indexes, randomItems } from "./expect.ts";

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
    for (const scale of [1, 0.25, 4294967296]) {
      const numbers = starts.map((i) => (text.charCodeAt(i) - 97) * scale);
      expectItems("suffixArray of numbers", suffixArray(numbers), order);
      expectItems("lcpArray of numbers", lcpArray(numbers, order), shared);
      expectItems("zAlgorithm of numbers", zAlgorithm(numbers), prefixes);
    }
  }
  expectRefusal("the suffix array has 1 items, expected 2", () => lcpArray("ab", [0]));
}
