// https://judge.yosupo.jp/problem/bitwise_and_convolution
import { andConvolution } from "podium/algorithms/subsets.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const length = 1 << input.int();
output.row(andConvolution(input.ints(length), input.ints(length)));
output.flush();
