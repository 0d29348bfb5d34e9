// https://judge.yosupo.jp/problem/enumerate_palindromes
import { manacher } from "podium/algorithms/string.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
output.row(manacher(input.word()));
output.flush();
