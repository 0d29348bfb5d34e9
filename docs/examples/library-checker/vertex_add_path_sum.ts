// https://judge.yosupo.jp/problem/vertex_add_path_sum
import { FenwickTree } from "podium/algorithms/fenwick_tree.ts";
import { Tree } from "podium/algorithms/tree.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, queries] = input.ints(2);
const values = input.ints(n);
const tree = new Tree(n, Array.from({ length: n - 1 }, () => [input.int(), input.int()]));
const sums = new FenwickTree(Array.from(tree.order, (vertex) => values[vertex]));
for (let i = 0; i < queries; i++) {
  if (input.int() === 0) {
    sums.add(tree.positions[input.int()], input.int());
    continue;
  }
  let sum = 0;
  for (const { left, right } of tree.path(input.int(), input.int())) sum += sums.sum(left, right);
  output.line(sum);
}
output.flush();
