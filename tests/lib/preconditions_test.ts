import { assertEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { firstTrue } from "../../lib/algorithms/binary_search.ts";
import { BinaryTrie } from "../../lib/algorithms/binary_trie.ts";
import { Binomials } from "../../lib/algorithms/binomials.ts";
import { Bitset } from "../../lib/algorithms/bitset.ts";
import { convolution, convolutionLl } from "../../lib/algorithms/convolution.ts";
import { Deque } from "../../lib/algorithms/deque.ts";
import { Doubling } from "../../lib/algorithms/doubling.ts";
import { Dsu } from "../../lib/algorithms/dsu.ts";
import { FenwickTree } from "../../lib/algorithms/fenwick_tree.ts";
import { convexHull, cross } from "../../lib/algorithms/geometry.ts";
import { IntervalSet } from "../../lib/algorithms/interval_set.ts";
import { LazySegtree } from "../../lib/algorithms/lazy_segtree.ts";
import { LiChaoTree } from "../../lib/algorithms/li_chao_tree.ts";
import { LowLink } from "../../lib/algorithms/low_link.ts";
import { crt, floorSum, gcd, isqrt, lcm, min, powMod } from "../../lib/algorithms/math.ts";
import { determinant } from "../../lib/algorithms/matrix.ts";
import { MfGraph } from "../../lib/algorithms/maxflow.ts";
import { McfGraph } from "../../lib/algorithms/mincostflow.ts";
import { mo } from "../../lib/algorithms/mo.ts";
import { ModInt } from "../../lib/algorithms/modint.ts";
import { seriesInverse } from "../../lib/algorithms/power_series.ts";
import { isPrime } from "../../lib/algorithms/primes.ts";
import { RollbackDsu } from "../../lib/algorithms/rollback_dsu.ts";
import { RollingHash } from "../../lib/algorithms/rolling_hash.ts";
import { SccGraph } from "../../lib/algorithms/scc.ts";
import { Segtree } from "../../lib/algorithms/segtree.ts";
import { BigGraph, Graph } from "../../lib/algorithms/shortest_paths.ts";
import { primesUpTo, Sieve } from "../../lib/algorithms/sieve.ts";
import { SortedSet } from "../../lib/algorithms/sorted_set.ts";
import { minimumSpanningTree } from "../../lib/algorithms/spanning_tree.ts";
import { SparseTable } from "../../lib/algorithms/sparse_table.ts";
import { Treap } from "../../lib/algorithms/treap.ts";
import { Tree } from "../../lib/algorithms/tree.ts";
import { TwoSat } from "../../lib/algorithms/two_sat.ts";
import { WeightedDsu } from "../../lib/algorithms/weighted_dsu.ts";
import { XorBasis } from "../../lib/algorithms/xor_basis.ts";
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
      (i) => new Bitset(3).add(i),
      (i) => new SparseTable(Math.max, 0, [1, 2, 3]).prod(0, i),
      (i) => new Treap(Math.max, 0, [1, 2, 3]).insert(i, 0),
      (i) => new BinaryTrie([1, 2, 3]).at(i),
      (i) => new WeightedDsu(Math.max, 0, Math.abs, 3).diff(0, i),
      (i) => new RollbackDsu(3).merge(0, i),
      (i) => new Tree(3, [[0, 1], [1, i]]),
      (i) => new Tree(3, [[0, 1], [1, 2]]).path(0, i),
      (i) => new Doubling([0, 1, i], 1),
      (i) => new LowLink(3, [[0, i]]),
      (i) => minimumSpanningTree(3, [[0, i, 1]]),
      (i) => new RollingHash("abc").hash(0, i),
      (i) => mo(3, [[0, i]], { add() {}, remove() {}, answer() {} }),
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
      (x) => isqrt(x),
      (x) => isPrime(x),
      (x) => determinant([[x]]),
      (x) => seriesInverse([1, x], 2),
      (x) => new XorBasis([x]),
      (x) => new RollingHash([x]),
      (x) => cross({ x, y: 0 }, { x: 0, y: 0 }, { x: 0, y: 0 }),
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
    assertThrows(() => convolutionLl([1e9], [-1e9]), RangeError, "an item of the convolution");
    assertThrows(() => convolutionLl([1e15], [1e15]), RangeError, "two items have a product");
    assertThrows(() => convexHull([{ x: 1e18, y: 0 }]), RangeError, "a coordinate");
  });

  it("name the class that is exact where a number would round", () => {
    const far = new Graph(3);
    far.addEdge(0, 1, 2 ** 53 - 1);
    far.addEdge(1, 2, 2);
    assertThrows(() => far.dijkstra(0), RangeError, "use BigGraph");
    assertThrows(() => far.bellmanFord(0), RangeError, "use BigGraph");
    assertThrows(() => far.floydWarshall(), RangeError, "use BigGraph");
    assertThrows(() => new FenwickTree([2 ** 53 - 1, 2]), RangeError, "use BigFenwickTree");
    assertThrows(() => new FenwickTree([2 ** 53 - 1, 0]).add(1, 2), RangeError, "use BigFenwickTree");
    assertThrows(() => new FenwickTree([2 ** 53 - 1, 0, 2]).sum(0, 3), RangeError, "use BigFenwickTree");
    assertThrows(() => new FenwickTree([1 - 2 ** 53, 2 ** 53 - 1, 2]).sum(1, 3), RangeError, "use BigFenwickTree");
    assertThrows(() => new MfGraph(2).addEdge(0, 1, 1e18), RangeError, "use BigMfGraph");
    assertThrows(() => new LiChaoTree(0, 1e9).addLine(1e9, 0), RangeError, "use BigLiChaoTree");
    assertThrows(() => new IntervalSet().add(0, 1e18), RangeError, "use BigIntervalSet");
  });

  it("let a sum pass 2^53 on the way to a shorter path", () => {
    const graph = new Graph(3);
    for (const [from, to, weight] of [[0, 2, 1e18], [0, 1, 1], [1, 2, 1]]) graph.addEdge(from, to, weight);
    assertEquals([graph.dijkstra(0).distances[2], graph.floydWarshall()[0][2]], [2, 2]);
  });

  it("refuse a bigint among numbers, and a number among bigints", () => {
    assertThrows(() => new FenwickTree([1n]), RangeError, "an item is 1n, expected a number: use BigFenwickTree");
    assertThrows(() => new Graph(2).addEdge(0, 1, 1n), RangeError, "use BigGraph");
    assertThrows(() => new McfGraph(2).addEdge(0, 1, 1, 1n), RangeError, "use BigMcfGraph");
    assertThrows(() => new BigGraph(2).addEdge(0, 1, 1), RangeError, "the weight is 1, expected a bigint");
    assertThrows(() => gcd(4n, 6), RangeError, "b is 6, expected a bigint");
    assertThrows(() => powMod(2n, 3n, 7), RangeError, "the base is 2n, expected a number");
  });

  it("refuse min as the callback of reduce, which would pass it an index", () => {
    assertThrows(() => [5, 7].reduce(min), RangeError, "an argument is an array");
  });
});
