// https://judge.yosupo.jp/problem/suffixarray
import { suffixArray } from "podium/algorithms/string.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
output.row(suffixArray(input.word()));
output.flush();
