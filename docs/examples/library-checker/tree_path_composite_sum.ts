// https://judge.yosupo.jp/problem/tree_path_composite_sum
import { modint998244353 as mint } from "podium/algorithms/modint.ts";
import { reroot } from "podium/algorithms/rerooting.ts";
import { Tree } from "podium/algorithms/tree.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();

type Paths = { sum: number; count: number };

const n = input.int();
const values = input.ints(n);
const edges = Array.from({ length: n - 1 }, () => input.ints(4));
const results = reroot<Paths, Paths>(
  new Tree(n, edges),
  (a, b) => ({ sum: mint.add(a.sum, b.sum), count: a.count + b.count }),
  { sum: 0, count: 0 },
  ({ sum, count }, vertex) => ({ sum: mint.add(sum, values[vertex]), count: count + 1 }),
  ({ sum, count }, edge) => ({ sum: mint.add(mint.mul(edges[edge][2], sum), mint.mul(edges[edge][3], count)), count }),
);
output.row(results.map(({ sum }) => sum));
output.flush();
