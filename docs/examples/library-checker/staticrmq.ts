// https://judge.yosupo.jp/problem/staticrmq
import { SparseTable } from "podium/algorithms/sparse_table.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, queries] = input.ints(2);
const table = new SparseTable<number>((a, b) => Math.min(a, b), 1e9, input.ints(n));
for (let i = 0; i < queries; i++) output.line(table.prod(input.int(), input.int()));
output.flush();
