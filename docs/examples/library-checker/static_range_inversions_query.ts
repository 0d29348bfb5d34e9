// https://judge.yosupo.jp/problem/static_range_inversions_query
import { lowerBound } from "podium/algorithms/binary_search.ts";
import { FenwickTree } from "podium/algorithms/fenwick_tree.ts";
import { mo } from "podium/algorithms/mo.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, queries] = input.ints(2);
const items = input.ints(n);
const sorted = Int32Array.from(items).sort();
const ranks = Int32Array.from(items, (item) => lowerBound(sorted, item));
const ranges = Array.from({ length: queries }, () => [input.int(), input.int()]);

// The window's items by rank, and a Fenwick tree of those counts.
const counts = new Int32Array(n);
const sums = new FenwickTree(n);
let size = 0;
let inversions = 0;

/** The inversions between the window and an item that is just outside it. */
function pairsWith(rank: number, atLeft: boolean) {
  const less = sums.sum(0, rank);
  return atLeft ? less : size - less - counts[rank];
}

function change(rank: number, amount: number) {
  sums.add(rank, amount);
  counts[rank] += amount;
  size += amount;
}

const answers = mo(n, ranges, {
  add(index, atLeft) {
    inversions += pairsWith(ranks[index], atLeft);
    change(ranks[index], 1);
  },
  remove(index, atLeft) {
    change(ranks[index], -1);
    inversions -= pairsWith(ranks[index], atLeft);
  },
  answer: () => inversions,
});
output.row(answers, "\n");
output.flush();
