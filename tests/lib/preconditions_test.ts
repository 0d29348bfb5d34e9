import { assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { firstTrue } from "../../lib/algorithms/binary_search.ts";
import { Binomials } from "../../lib/algorithms/binomials.ts";
import { convolution, convolutionLl } from "../../lib/algorithms/convolution.ts";
import { Deque } from "../../lib/algorithms/deque.ts";
import { Dsu } from "../../lib/algorithms/dsu.ts";
import { FenwickTree } from "../../lib/algorithms/fenwick_tree.ts";
import { LazySegtree } from "../../lib/algorithms/lazy_segtree.ts";
import { crt, floorSum, gcd, lcm, powMod } from "../../lib/algorithms/math.ts";
import { MfGraph } from "../../lib/algorithms/maxflow.ts";
import { McfGraph } from "../../lib/algorithms/mincostflow.ts";
import { ModInt } from "../../lib/algorithms/modint.ts";
import { SccGraph } from "../../lib/algorithms/scc.ts";
import { Segtree } from "../../lib/algorithms/segtree.ts";
import { Graph } from "../../lib/algorithms/shortest_paths.ts";
import { primesUpTo, Sieve } from "../../lib/algorithms/sieve.ts";
import { SortedSet } from "../../lib/algorithms/sorted_set.ts";
import { TwoSat } from "../../lib/algorithms/two_sat.ts";
import { ClearableArray } from "../../lib/kit/clearable_array.ts";
import { IndexSet } from "../../lib/kit/index_set.ts";

function assertRefused(values: unknown[], calls: ((value: number) => unknown)[]) {
  for (const call of calls) {
    for (const value of values) assertThrows(() => call(value as number), RangeError, `${value}`);
  }
}

describe("the library's preconditions", () => {
  it("refuse an index that is out of range, a fraction or missing", () => {
    const lazy = new LazySegtree(Math.max, 0, Math.max, Math.max, 0, 3);
    assertRefused([-4, 4, 1.5, NaN, undefined, 2 ** 32], [
      (i) => new Dsu(3).same(0, i),
      (i) => new FenwickTree(3).add(i, 1),
      (i) => new FenwickTree(3).sum(i, 3),
      (i) => new Segtree(Math.max, 0, 3).prod(0, i),
      (i) => new Segtree(Math.max, 0, 3).minLeft(i, () => true),
      (i) => lazy.apply(0, i, 1),
      (i) => lazy.get(i),
      (i) => new Deque([1, 2, 3]).at(i),
      (i) => new SortedSet((a: number, b: number) => a - b, [1, 2, 3]).at(i),
      (i) => new MfGraph(3).addEdge(0, i, 1),
      (i) => new McfGraph(3).flow(0, i),
      (i) => new SccGraph(3).addEdge(i, 0),
      (i) => new TwoSat(3).addClause(0, true, i, true),
      (i) => new Graph(3).dijkstra([0, i]),
      (i) => new Sieve(3).factorize(i),
      (i) => new Binomials(3, 7).choose(i, 0),
      (i) => new IndexSet(3).add(i),
      (i) => new ClearableArray(3, 0).set(i, 1),
    ]);
  });

  it("refuse a size that is negative, a fraction or too large", () => {
    assertRefused([-1, 1.5, NaN, 2 ** 31], [
      (n) => new Dsu(n),
      (n) => new FenwickTree(n),
      (n) => new Segtree(Math.max, 0, n),
      (n) => new MfGraph(n),
      (n) => new TwoSat(n),
      (n) => new Graph(n),
      (n) => new IndexSet(n),
      (n) => new ModInt(n),
      (n) => primesUpTo(n),
    ]);
  });

  it("refuse a number that is not whole, or is too large to be exact", () => {
    const mint = new ModInt(7);
    assertRefused([0.5, NaN, 1e18], [
      (x) => mint.mul(x, 2),
      (x) => mint.sub(x, 0),
      (x) => mint.add(x, 0),
      (x) => powMod(2, x, 7),
      (x) => gcd(x, 2),
      (x) => floorSum(1, 1, x, 0),
      (x) => convolution([x], [1]),
      (x) => firstTrue(0, x, () => true),
      (x) => new MfGraph(2).addEdge(0, 1, x),
      (x) => new McfGraph(2).addEdge(0, 1, 1, x),
    ]);
  });

  it("refuse a result that passes 2^53", () => {
    const costly = new McfGraph(2);
    costly.addEdge(0, 1, 1e9, 1e9);
    assertThrows(() => costly.flow(0, 1), RangeError, "the cost of the flow");
    assertThrows(() => lcm(1e9 + 7, 1e9 + 9), RangeError, "the least common multiple");
    assertThrows(() => crt([0, 0], [1e9 + 7, 1e9 + 9]), RangeError, "the least common multiple");
    assertThrows(() => convolutionLl([1e9], [-1e9]), RangeError, "item 0 of the convolution");
    assertThrows(() => convolutionLl([1e15], [1e15]), RangeError, "two items have a product");
  });
});
