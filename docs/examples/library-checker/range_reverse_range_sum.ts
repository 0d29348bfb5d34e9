// https://judge.yosupo.jp/problem/range_reverse_range_sum
import { Treap } from "podium/algorithms/treap.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, queries] = input.ints(2);
const items = new Treap<number>((a, b) => a + b, 0, input.ints(n));
for (let i = 0; i < queries; i++) {
  if (input.int() === 0) items.reverse(input.int(), input.int());
  else output.line(items.prod(input.int(), input.int()));
}
output.flush();
