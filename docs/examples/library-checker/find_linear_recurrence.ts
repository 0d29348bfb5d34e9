// https://judge.yosupo.jp/problem/find_linear_recurrence
import { findRecurrence } from "podium/algorithms/matrix.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const coefficients = findRecurrence(input.ints(input.int()));
output.line(coefficients.length);
output.row(coefficients);
output.flush();
