// https://judge.yosupo.jp/problem/matrix_det
import { determinant } from "podium/algorithms/matrix.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const n = input.int();
output.line(determinant(Array.from({ length: n }, () => input.ints(n))));
output.flush();
