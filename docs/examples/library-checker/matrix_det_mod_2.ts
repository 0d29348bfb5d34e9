// https://judge.yosupo.jp/problem/matrix_det_mod_2
import { Bitset } from "podium/algorithms/bitset.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const n = input.int();
// By column, the row whose first one is there.
const pivots = new Map<number, Bitset>();
for (let i = 0; i < n; i++) {
  const digits = input.word();
  const row = new Bitset(n);
  for (let j = 0; j < n; j++) row.set(j, digits[j] === "1");
  for (let column = row.next(0); column < n; column = row.next(column)) {
    const pivot = pivots.get(column);
    if (pivot === undefined) {
      pivots.set(column, row);
      break;
    }
    row.xor(pivot, column);
  }
}
output.line(pivots.size === n ? 1 : 0);
output.flush();
