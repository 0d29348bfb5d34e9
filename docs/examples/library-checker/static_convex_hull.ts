// https://judge.yosupo.jp/problem/static_convex_hull
import { convexHull } from "podium/algorithms/geometry.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
for (let cases = input.int(); cases > 0; cases--) {
  const hull = convexHull(Array.from({ length: input.int() }, () => ({ x: input.int(), y: input.int() })));
  output.line(hull.length);
  for (const { x, y } of hull) output.row([x, y]);
}
output.flush();
