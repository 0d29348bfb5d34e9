// https://judge.yosupo.jp/problem/inv_of_formal_power_series
import { seriesInverse } from "podium/algorithms/power_series.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const n = input.int();
output.row(seriesInverse(input.ints(n), n));
output.flush();
