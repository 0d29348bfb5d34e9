// https://judge.yosupo.jp/problem/system_of_linear_equations
import { solveLinear } from "podium/algorithms/matrix.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, m] = input.ints(2);
const found = solveLinear(Array.from({ length: n }, () => input.ints(m)), input.ints(n));
if (found === undefined) {
  output.line(-1);
} else {
  output.line(found.kernel.length);
  output.row(found.solution);
  for (const vector of found.kernel) output.row(vector);
}
output.flush();
