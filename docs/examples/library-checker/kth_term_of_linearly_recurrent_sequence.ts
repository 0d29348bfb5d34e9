// https://judge.yosupo.jp/problem/kth_term_of_linearly_recurrent_sequence
import { linearRecurrence } from "podium/algorithms/matrix.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const d = input.int();
const k = input.bigint();
output.line(linearRecurrence(input.ints(d), input.ints(d), k));
output.flush();
