// https://judge.yosupo.jp/problem/unionfind_with_potential
import { modint998244353 as mint } from "podium/algorithms/modint.ts";
import { WeightedDsu } from "podium/algorithms/weighted_dsu.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, queries] = input.ints(2);
const dsu = new WeightedDsu<number>((a, b) => mint.add(a, b), 0, (a) => mint.neg(a), n);
for (let i = 0; i < queries; i++) {
  const [kind, u, v] = input.ints(3);
  if (kind === 1) {
    output.line(dsu.diff(v, u) ?? -1);
    continue;
  }
  const x = input.int();
  output.line(dsu.merge(v, u, x) || dsu.diff(v, u) === x ? 1 : 0);
}
output.flush();
