// https://judge.yosupo.jp/problem/kth_root_integer
import { iroot } from "podium/algorithms/math.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
for (let cases = input.int(); cases > 0; cases--) output.line(iroot(input.bigint(), input.int()));
output.flush();
