// https://judge.yosupo.jp/problem/sort_points_by_argument
import { compareAngles } from "podium/algorithms/geometry.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const points = Array.from({ length: input.int() }, () => ({ x: input.int(), y: input.int() }));
for (const { x, y } of points.sort(compareAngles)) output.row([x, y]);
output.flush();
