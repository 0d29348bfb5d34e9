// https://judge.yosupo.jp/problem/point_add_range_sum
import { FenwickTree } from "podium/algorithms/fenwick_tree.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, queries] = input.ints(2);
const tree = new FenwickTree(input.ints(n));
for (let i = 0; i < queries; i++) {
  if (input.int() === 0) tree.add(input.int(), input.int());
  else output.line(tree.sum(input.int(), input.int()));
}
output.flush();
