// https://judge.yosupo.jp/problem/convolution_mod
import { convolution } from "podium/algorithms/convolution.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, m] = input.ints(2);
output.row(convolution(input.ints(n), input.ints(m)));
output.flush();
