// https://judge.yosupo.jp/problem/ordered_set
import { SortedSet } from "podium/algorithms/sorted_set.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, queries] = input.ints(2);
const set = new SortedSet<number>((a, b) => a - b, input.ints(n));
for (let i = 0; i < queries; i++) {
  const kind = input.int();
  const x = input.int();
  if (kind === 0) set.add(x);
  else if (kind === 1) set.delete(x);
  else if (kind === 2) output.line(x <= set.size ? set.at(x - 1) : -1);
  else if (kind === 3) output.line(set.rank(x + 1));
  else if (kind === 4) output.line(set.floor(x) ?? -1);
  else output.line(set.ceiling(x) ?? -1);
}
output.flush();
