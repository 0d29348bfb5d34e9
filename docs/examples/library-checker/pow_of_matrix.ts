// https://judge.yosupo.jp/problem/pow_of_matrix
import { matrixPower } from "podium/algorithms/matrix.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const n = input.int();
const exponent = input.bigint();
for (const row of matrixPower(Array.from({ length: n }, () => input.ints(n)), exponent)) output.row(row);
output.flush();
