// https://judge.yosupo.jp/problem/number_of_substrings
import { lcpArray, suffixArray } from "podium/algorithms/string.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const text = input.word();
let count = text.length * (text.length + 1) / 2;
for (const shared of lcpArray(text, suffixArray(text))) count -= shared;
output.line(count);
output.flush();
