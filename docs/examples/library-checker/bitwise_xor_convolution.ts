// https://judge.yosupo.jp/problem/bitwise_xor_convolution
import { xorConvolution } from "podium/algorithms/subsets.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const length = 1 << input.int();
output.row(xorConvolution(input.ints(length), input.ints(length)));
output.flush();
