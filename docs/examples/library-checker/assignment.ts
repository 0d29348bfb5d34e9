// https://judge.yosupo.jp/problem/assignment
import { McfGraph } from "podium/algorithms/mincostflow.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const n = input.int();
const sink = 2 * n;
const graph = new McfGraph(sink + 1);
for (let row = 0; row < n; row++) {
  for (let column = 0; column < n; column++) graph.addEdge(row, n + column, 1, input.int());
}
for (let column = 0; column < n; column++) graph.addEdge(n + column, sink, 1, 0);

// One unit from each row in turn: a search from one row ends sooner than a search from all.
let total = 0;
for (let row = 0; row < n; row++) total += graph.flow(row, sink, 1)[1];
const columns: number[] = [];
for (let i = 0; i < n * n; i++) if (graph.getEdge(i).flow > 0) columns.push(i % n);
output.line(total);
output.row(columns);
output.flush();
