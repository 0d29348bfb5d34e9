// https://judge.yosupo.jp/problem/jump_on_tree
import { Tree } from "podium/algorithms/tree.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, queries] = input.ints(2);
const tree = new Tree(n, Array.from({ length: n - 1 }, () => [input.int(), input.int()]));
for (let i = 0; i < queries; i++) output.line(tree.jump(input.int(), input.int(), input.int()));
output.flush();
