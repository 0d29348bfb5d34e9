// https://judge.yosupo.jp/problem/lca
import { Tree } from "podium/algorithms/tree.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, queries] = input.ints(2);
const tree = new Tree(n, input.ints(n - 1).map((parent, i) => [parent, i + 1]));
for (let i = 0; i < queries; i++) output.line(tree.lca(input.int(), input.int()));
output.flush();
