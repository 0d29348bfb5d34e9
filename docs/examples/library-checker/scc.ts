// https://judge.yosupo.jp/problem/scc
import { SccGraph } from "podium/algorithms/scc.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const graph = new SccGraph(input.int());
for (let edges = input.int(); edges > 0; edges--) graph.addEdge(input.int(), input.int());
const components = graph.scc();
output.line(components.length);
for (const component of components) {
  output.write(component.length);
  output.write(" ");
  output.row(component);
}
output.flush();
