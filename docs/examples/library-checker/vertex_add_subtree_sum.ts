// https://judge.yosupo.jp/problem/vertex_add_subtree_sum
import { FenwickTree } from "podium/algorithms/fenwick_tree.ts";
import { Tree } from "podium/algorithms/tree.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, queries] = input.ints(2);
const values = input.ints(n);
const tree = new Tree(n, input.ints(n - 1).map((parent, i) => [parent, i + 1]));
const sums = new FenwickTree(Array.from(tree.order, (vertex) => values[vertex]));
for (let i = 0; i < queries; i++) {
  if (input.int() === 0) sums.add(tree.positions[input.int()], input.int());
  else output.line(sums.sum(...tree.subtree(input.int())));
}
output.flush();
