// https://judge.yosupo.jp/problem/intersection_of_f2_vector_spaces
import { BigXorBasis } from "podium/algorithms/xor_basis.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();

// Zassenhaus's method: in the span of each (u, u) and each (v, 0), the intersection is what has an upper half of 0.
for (let cases = input.int(); cases > 0; cases--) {
  const basis = new BigXorBasis();
  for (const u of input.bigints(input.int())) basis.add((u << 30n) | u);
  for (const v of input.bigints(input.int())) basis.add(v << 30n);
  const common = [...basis].filter((vector) => vector < 1n << 30n);
  output.row([BigInt(common.length), ...common]);
}
output.flush();
