/**
 * Suffix arrays, prefix matching and palindromes. A text is a string, compared by UTF-16 code units as `<` does, or an array of
 * numbers. Each call is O(n); for numbers that are not whole or are far apart, O(n log n).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { lcpArray, manacher, suffixArray, zAlgorithm } from "podium/algorithms/string.ts";
 *
 * const order = suffixArray("banana");
 * assertEquals([...order], [5, 3, 1, 0, 4, 2]);
 * assertEquals([...lcpArray("banana", order)], [1, 3, 0, 0, 2]);
 * assertEquals([...zAlgorithm([7, 7, 1, 7, 7])], [5, 1, 0, 2, 1]);
 * assertEquals([...manacher("abba")], [1, 0, 1, 4, 1, 0, 1]);
 * ```
 *
 * @module
 */
import { checkIndex } from "../kit/_checks.ts";
import { sortSuffixes } from "./_induced_sort.ts";
import { lowerBound } from "./binary_search.ts";

/** The start of each suffix, in the suffixes' dictionary order. */
export function suffixArray(text: string | ArrayLike<number>): Int32Array {
  const letters = lettersOf(text);
  let largest = 0;
  for (let i = 0; i < letters.length; i++) largest = Math.max(largest, letters[i]);
  return sortSuffixes(letters, largest + 1);
}

/** The length of the prefix that each suffix in `order` shares with the next. `order` is the text's suffix array. */
export function lcpArray(text: string | ArrayLike<number>, order: ArrayLike<number>): Int32Array {
  const letters = lettersOf(text);
  const n = letters.length;
  if (order.length !== n) throw new RangeError(`the suffix array has ${order.length} items, expected ${n}`);
  const ranks = new Int32Array(n);
  for (let rank = 0; rank < n; rank++) {
    checkIndex(order[rank], n);
    ranks[order[rank]] = rank;
  }
  // Kasai's method: dropping a suffix's first letter shortens what it shares by at most one.
  const lengths = new Int32Array(Math.max(0, n - 1));
  let shared = 0;
  for (let start = 0; start < n; start++) {
    if (ranks[start] === 0) continue;
    const other = order[ranks[start] - 1];
    const most = n - Math.max(start, other);
    while (shared < most && letters[start + shared] === letters[other + shared]) shared++;
    lengths[ranks[start] - 1] = shared;
    if (shared > 0) shared--;
  }
  return lengths;
}

/** For each position, the length of the prefix that the text shares with its suffix from there. */
export function zAlgorithm(text: string | ArrayLike<number>): Int32Array {
  const letters = lettersOf(text);
  const n = letters.length;
  const lengths = new Int32Array(n);
  // The match that ends furthest to the right so far covers `left` up to `right`.
  for (let start = 1, left = 0, right = 0; start < n; start++) {
    let shared = start < right ? Math.min(lengths[start - left], right - start) : 0;
    while (start + shared < n && letters[shared] === letters[start + shared]) shared++;
    lengths[start] = shared;
    if (start + shared <= right) continue;
    left = start;
    right = start + shared;
  }
  if (n > 0) lengths[0] = n;
  return lengths;
}

/**
 * Manacher's algorithm: the length of the longest palindrome at each of the 2n - 1 centres. Centre `2i` is letter `i`,
 * and centre `2i + 1` is the gap after it. So `left` up to `right` is a palindrome if the length at `left + right - 1`
 * is at least `right - left`.
 */
export function manacher(text: string | ArrayLike<number>): Int32Array {
  const letters = lettersOf(text);
  const lengths = new Int32Array(Math.max(0, 2 * letters.length - 1));
  // The palindrome that ends furthest to the right so far is at `known`, and reaches up to the centre `reach`.
  for (let centre = 0, known = 0, reach = 0; centre < lengths.length; centre++) {
    const length = centre < reach ? Math.min(lengths[2 * known - centre], reach - centre) : 1 - (centre & 1);
    let before = (centre - length - 1) >> 1;
    let after = (centre + length + 1) >> 1;
    for (; before >= 0 && after < letters.length && letters[before] === letters[after]; before--) after++;
    lengths[centre] = after - before - 1;
    if (centre + lengths[centre] <= reach) continue;
    known = centre;
    reach = centre + lengths[centre];
  }
  return lengths;
}

/** The text as small whole numbers from 0 up, in the same order as its items. */
function lettersOf(text: string | ArrayLike<number>): Int32Array {
  const letters = new Int32Array(text.length);
  if (typeof text === "string") {
    for (let i = 0; i < text.length; i++) letters[i] = text.charCodeAt(i);
    return letters;
  }
  let small = true;
  for (let i = 0; i < text.length; i++) {
    if (Number.isNaN(text[i])) throw new RangeError(`item ${i} is NaN, expected a number`);
    letters[i] = text[i];
    if (letters[i] !== text[i] || letters[i] < 0 || letters[i] > text.length + 255) small = false;
  }
  if (small) return letters;
  const sorted = Float64Array.from(text).sort();
  for (let i = 0; i < text.length; i++) letters[i] = lowerBound(sorted, text[i]);
  return letters;
}
