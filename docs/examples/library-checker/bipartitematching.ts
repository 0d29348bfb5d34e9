// https://judge.yosupo.jp/problem/bipartitematching
import { MfGraph } from "podium/algorithms/maxflow.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [left, right, edges] = input.ints(3);
const source = left + right;
const sink = source + 1;
const graph = new MfGraph(sink + 1);
for (let i = 0; i < edges; i++) graph.addEdge(input.int(), left + input.int(), 1);
for (let vertex = 0; vertex < left; vertex++) graph.addEdge(source, vertex, 1);
for (let vertex = left; vertex < source; vertex++) graph.addEdge(vertex, sink, 1);

output.line(graph.flow(source, sink));
for (let i = 0; i < edges; i++) {
  const { from, to, flow } = graph.getEdge(i);
  if (flow > 0) output.row([from, to - left]);
}
output.flush();
