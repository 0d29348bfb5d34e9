// https://judge.yosupo.jp/problem/unionfind
import { Dsu } from "podium/algorithms/dsu.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const dsu = new Dsu(input.int());
for (let queries = input.int(); queries > 0; queries--) {
  if (input.int() === 0) dsu.merge(input.int(), input.int());
  else output.line(dsu.same(input.int(), input.int()) ? 1 : 0);
}
output.flush();
