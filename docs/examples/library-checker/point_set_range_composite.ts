// https://judge.yosupo.jp/problem/point_set_range_composite
import { modint998244353 as mint } from "podium/algorithms/modint.ts";
import { Segtree } from "podium/algorithms/segtree.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();

type Linear = { a: number; b: number };
const readLinear = (): Linear => ({ a: input.int(), b: input.int() });
const valueAt = (f: Linear, x: number): number => mint.add(mint.mul(f.a, x), f.b);

const [n, queries] = input.ints(2);
const tree = new Segtree<Linear>(
  (f, g) => ({ a: mint.mul(f.a, g.a), b: valueAt(g, f.b) }),
  { a: 1, b: 0 },
  Array.from({ length: n }, readLinear),
);
for (let i = 0; i < queries; i++) {
  if (input.int() === 0) tree.set(input.int(), readLinear());
  else output.line(valueAt(tree.prod(input.int(), input.int()), input.int()));
}
output.flush();
