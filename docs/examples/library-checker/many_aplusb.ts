// https://judge.yosupo.jp/problem/many_aplusb
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
for (let cases = input.int(); cases > 0; cases--) output.line(input.bigint() + input.bigint());
output.flush();
