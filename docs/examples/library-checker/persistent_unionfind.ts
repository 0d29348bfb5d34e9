// https://judge.yosupo.jp/problem/persistent_unionfind
import { RollbackDsu } from "podium/algorithms/rollback_dsu.ts";
import { Tree } from "podium/algorithms/tree.ts";
import { Reader } from "podium/kit/reader.ts";
import { Writer } from "podium/kit/writer.ts";

const input = new Reader();
const output = new Writer();
const [n, count] = input.ints(2);
const queries = Array.from({ length: count }, () => input.ints(4));
// Version i + 1 is the graph after query i. In preorder, a version's parent is always on the way back.
const versions = new Tree(count + 1, queries.map(([, base], i) => [base + 1, i + 1]));
const dsu = new RollbackDsu(n);
const snapshots = new Int32Array(count + 1);
const answers = new Int32Array(count);
for (const version of versions.order.subarray(1)) {
  const [kind, base, u, v] = queries[version - 1];
  dsu.rollback(snapshots[base + 1]);
  if (kind === 0) dsu.merge(u, v);
  else answers[version - 1] = dsu.same(u, v) ? 1 : 0;
  snapshots[version] = dsu.snapshot();
}
for (let i = 0; i < count; i++) if (queries[i][0] === 1) output.line(answers[i]);
output.flush();
