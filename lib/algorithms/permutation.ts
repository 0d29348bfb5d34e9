/**
 * Rearranges an array or a typed array into the next permutation in dictionary order, and returns true. After the last
 * it goes back to the first, ascending, and returns false. Equal items give each arrangement once. O(n), and amortised
 * O(1) over all the permutations of distinct items.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { nextPermutation } from "podium/algorithms/permutation.ts";
 *
 * const items = [1, 1, 2];
 * const seen: string[] = [];
 * do seen.push(items.join(""));
 * while (nextPermutation(items));
 * assertEquals(seen, ["112", "121", "211"]);
 * ```
 */
export function nextPermutation<T extends number | bigint | string>(
  items: { [index: number]: T; readonly length: number },
): boolean {
  let pivot = items.length - 2;
  while (pivot >= 0 && !(items[pivot] < items[pivot + 1])) pivot--;
  if (pivot >= 0) {
    let successor = items.length - 1;
    while (!(items[pivot] < items[successor])) successor--;
    swap(items, pivot, successor);
  }
  for (let i = pivot + 1, j = items.length - 1; i < j; i++, j--) swap(items, i, j);
  return pivot >= 0;
}

function swap<T>(items: { [index: number]: T }, i: number, j: number): void {
  const item = items[i];
  items[i] = items[j];
  items[j] = item;
}
