// https://judge.yosupo.jp/problem/range_affine_range_sum
import { LazySegtreeWithLength } from "podium/algorithms/lazy_segtree.ts";
import { modint998244353 as mint } from "podium/algorithms/modint.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();

type Affine = { scale: number; shift: number };

const [n, queries] = input.ints(2);
const tree = new LazySegtreeWithLength<number, Affine>(
  (x, y) => mint.add(x, y),
  0,
  (f, sum, length) => mint.add(mint.mul(f.scale, sum), mint.mul(f.shift, length)),
  (f, g) => ({ scale: mint.mul(f.scale, g.scale), shift: mint.add(mint.mul(f.scale, g.shift), f.shift) }),
  { scale: 1, shift: 0 },
  input.ints(n),
);
for (let i = 0; i < queries; i++) {
  if (input.int() === 0) tree.apply(input.int(), input.int(), { scale: input.int(), shift: input.int() });
  else output.line(tree.prod(input.int(), input.int()));
}
output.flush();
