// https://judge.yosupo.jp/problem/line_add_get_min
import { BigLiChaoTree } from "podium/algorithms/li_chao_tree.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, queries] = input.ints(2);
const lines = new BigLiChaoTree(-1000000000n, 1000000001n);
for (let i = 0; i < n + queries; i++) {
  if (i < n || input.int() === 0) lines.addLine(input.bigint(), input.bigint());
  else output.line(lines.min(input.bigint())!);
}
output.flush();
