// https://judge.yosupo.jp/problem/two_sat
import { TwoSat } from "podium/algorithms/two_sat.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
input.word(); // p
input.word(); // cnf
const formula = new TwoSat(input.int());
for (let clauses = input.int(); clauses > 0; clauses--) {
  const a = input.int();
  const b = input.int();
  input.int(); // 0
  formula.addClause(Math.abs(a) - 1, a > 0, Math.abs(b) - 1, b > 0);
}
if (formula.satisfiable()) {
  output.write("s SATISFIABLE\nv ");
  output.row([...formula.answer().map((value, i) => value ? i + 1 : -i - 1), 0]);
} else {
  output.line("s UNSATISFIABLE");
}
output.flush();
