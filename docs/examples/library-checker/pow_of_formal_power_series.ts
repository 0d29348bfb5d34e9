// https://judge.yosupo.jp/problem/pow_of_formal_power_series
import { seriesPower } from "podium/algorithms/power_series.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const n = input.int();
const exponent = input.bigint();
output.row(seriesPower(input.ints(n), exponent, n));
output.flush();
