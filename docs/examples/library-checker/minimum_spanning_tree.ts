// https://judge.yosupo.jp/problem/minimum_spanning_tree
import { minimumSpanningTree } from "podium/algorithms/spanning_tree.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, m] = input.ints(2);
const edges = Array.from({ length: m }, () => [input.int(), input.int(), input.int()]);
const chosen = minimumSpanningTree(n, edges);
output.line(chosen.reduce((sum, edge) => sum + edges[edge][2], 0));
output.row(chosen);
output.flush();
