// https://judge.yosupo.jp/problem/discrete_logarithm_mod
import { discreteLog } from "podium/algorithms/primes.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
for (let cases = input.int(); cases > 0; cases--) output.line(discreteLog(input.int(), input.int(), input.int()));
output.flush();
