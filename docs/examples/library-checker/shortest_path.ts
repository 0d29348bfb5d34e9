// https://judge.yosupo.jp/problem/shortest_path
import { Graph } from "podium/algorithms/shortest_paths.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, edges, source, target] = input.ints(4);
const graph = new Graph(n);
for (let i = 0; i < edges; i++) graph.addEdge(input.int(), input.int(), input.int());
const paths = graph.dijkstra(source);
const path = paths.pathTo(target);
if (path.length === 0) output.line(-1);
else output.row([paths.distances[target], path.length - 1]);
for (let i = 1; i < path.length; i++) output.row([path[i - 1], path[i]]);
output.flush();
