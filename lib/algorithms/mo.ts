import { checkRange, checkSize } from "../kit/_checks.ts";

/** A window on an array, which {@linkcode mo} moves one item at a time. It starts empty. */
export interface MoWindow<T> {
  /** Takes in the item at `index`, at the left end or else at the right. */
  add(index: number, atLeft: boolean): void;
  remove(index: number, atLeft: boolean): void;
  /** The answer for the items in the window, which are those of range number `query`. */
  answer(query: number): T;
}

/**
 * Mo's algorithm: the answers for q ranges `[left, right]` of an array of `n` items, in the order given. A range
 * includes `left` and not `right`. O(n√q) calls of `add` and `remove`, and O(q log q) to order them.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { mo } from "podium/algorithms/mo.ts";
 *
 * const colours = [1, 2, 1, 3, 2];
 * const counts = [0, 0, 0, 0];
 * let distinct = 0;
 * const answers = mo(colours.length, [[0, 3], [1, 5], [2, 2]], {
 *   add: (i) => distinct += counts[colours[i]]++ === 0 ? 1 : 0,
 *   remove: (i) => distinct -= --counts[colours[i]] === 0 ? 1 : 0,
 *   answer: () => distinct,
 * });
 * assertEquals(answers, [2, 3, 0]);
 * ```
 */
export function mo<T>(n: number, ranges: ArrayLike<ArrayLike<number>>, window: MoWindow<T>): T[] {
  checkSize(n);
  const count = ranges.length;
  for (let query = 0; query < count; query++) checkRange(ranges[query][0], ranges[query][1], n);
  // The right end sweeps up and down in turn, once for each block of left ends. This width is the best for random ranges.
  const width = Math.max(1, Math.round(n / Math.sqrt(1 + count * 2 / 3)));
  const blocks = Int32Array.from({ length: count }, (_, query) => Math.floor(ranges[query][0] / width));
  const sweeps = blocks.map((block, query) => block % 2 === 0 ? ranges[query][1] : -ranges[query][1]);
  const order = Array.from({ length: count }, (_, query) => query)
    .sort((a, b) => blocks[a] - blocks[b] || sweeps[a] - sweeps[b]);

  const answers: T[] = [];
  const places = new Int32Array(count);
  let left = 0;
  let right = 0;
  for (const query of order) {
    const from = ranges[query][0];
    const to = ranges[query][1];
    while (left > from) window.add(--left, true);
    while (right < to) window.add(right++, false);
    while (left < from) window.remove(left++, true);
    while (right > to) window.remove(--right, false);
    places[query] = answers.length;
    answers.push(window.answer(query));
  }
  return Array.from(places, (place) => answers[place]);
}
