// https://judge.yosupo.jp/problem/sum_of_floor_of_linear
import { floorSum } from "podium/algorithms/math.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
for (let cases = input.int(); cases > 0; cases--) {
  output.line(floorSum(input.int(), input.int(), input.int(), input.int()));
}
output.flush();
