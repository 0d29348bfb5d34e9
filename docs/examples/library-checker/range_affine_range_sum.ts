// https://judge.yosupo.jp/problem/range_affine_range_sum
import { LazySegtree } from "podium/algorithms/lazy_segtree.ts";
import { modint998244353 as mint } from "podium/algorithms/modint.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();

type Span = { sum: number; length: number };
type Affine = { scale: number; shift: number };

const [n, queries] = input.ints(2);
const tree = new LazySegtree<Span, Affine>(
  (x, y) => ({ sum: mint.add(x.sum, y.sum), length: x.length + y.length }),
  { sum: 0, length: 0 },
  (f, x) => ({ sum: mint.add(mint.mul(f.scale, x.sum), mint.mul(f.shift, x.length)), length: x.length }),
  (f, g) => ({ scale: mint.mul(f.scale, g.scale), shift: mint.add(mint.mul(f.scale, g.shift), f.shift) }),
  { scale: 1, shift: 0 },
  input.ints(n).map((sum) => ({ sum, length: 1 })),
);
for (let i = 0; i < queries; i++) {
  if (input.int() === 0) tree.apply(input.int(), input.int(), { scale: input.int(), shift: input.int() });
  else output.line(tree.prod(input.int(), input.int()).sum);
}
output.flush();
