// https://judge.yosupo.jp/problem/exp_of_formal_power_series
import { seriesExp } from "podium/algorithms/power_series.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const n = input.int();
output.row(seriesExp(input.ints(n), n));
output.flush();
