// https://judge.yosupo.jp/problem/closest_pair
import { closestPair } from "podium/algorithms/geometry.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
for (let cases = input.int(); cases > 0; cases--) {
  output.row(closestPair(Array.from({ length: input.int() }, () => ({ x: input.int(), y: input.int() }))));
}
output.flush();
