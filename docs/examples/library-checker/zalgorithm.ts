// https://judge.yosupo.jp/problem/zalgorithm
import { zAlgorithm } from "podium/algorithms/string.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
output.row(zAlgorithm(input.word()));
output.flush();
