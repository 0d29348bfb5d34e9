// https://judge.yosupo.jp/problem/two_edge_connected_components
import { LowLink } from "podium/algorithms/low_link.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, m] = input.ints(2);
const components = new LowLink(n, Array.from({ length: m }, () => [input.int(), input.int()]))
  .twoEdgeConnectedComponents();
output.line(components.length);
for (const component of components) output.row([component.length, ...component]);
output.flush();
