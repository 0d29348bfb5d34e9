/**
 * Every piece of the library against a naive version, on seeded random inputs. Each list is one program, so that the
 * native engine needs few builds. A check counts its comparisons, and throws at the first that fails.
 */
import { Random } from "../../../lib/kit/random.ts";
import { Reader } from "../../../lib/kit/reader.ts";
import { checkMatrix, checkPowerSeries, checkSubsets, checkXorBasis } from "./algebra.ts";
import { checkBinarySearch, checkDeque, checkHeap, checkPermutation, checkSortedSet } from "./containers.ts";
import { comparisonsMade } from "./expect.ts";
import { checkGeometry } from "./geometry.ts";
import {
  checkLowLink,
  checkMaxflow,
  checkMincostflow,
  checkScc,
  checkShortestPaths,
  checkSpanningTree,
  checkTwoSat,
} from "./graphs.ts";
import {
  checkAliasTable,
  checkAnnealing,
  checkBeamRun,
  checkClearableArray,
  checkCooling,
  checkIndexSet,
  checkRandom,
  checkTreeBeam,
} from "./marathon.ts";
import { checkBinomials, checkConvolution, checkMath, checkModInt, checkPrimes, checkSieve } from "./numbers.ts";
import { checkDoubling, checkRerooting, checkTree } from "./rooted_trees.ts";
import { checkReader, checkWriter } from "./streams.ts";
import { checkAhoCorasick, checkRollingHash, checkString, checkTrie } from "./strings.ts";
import {
  checkBinaryTrie,
  checkBitset,
  checkIntervalSet,
  checkLiChaoTree,
  checkMo,
  checkRollbackDsu,
  checkSortedMap,
  checkSparseTable,
  checkTreap,
  checkWeightedDsu,
} from "./structures.ts";
import { checkDsu, checkFenwickTree, checkLazySegtree, checkSegtree } from "./trees.ts";

/** A check, and the path in lib/ of the file that it checks. */
export type Check = [file: string, check: (random: Random) => void];

export const NUMBERS: Check[] = [
  ["algorithms/binomials.ts", checkBinomials],
  ["algorithms/convolution.ts", checkConvolution],
  ["algorithms/geometry.ts", checkGeometry],
  ["algorithms/math.ts", checkMath],
  ["algorithms/matrix.ts", checkMatrix],
  ["algorithms/modint.ts", checkModInt],
  ["algorithms/power_series.ts", checkPowerSeries],
  ["algorithms/primes.ts", checkPrimes],
  ["algorithms/sieve.ts", checkSieve],
  ["algorithms/subsets.ts", checkSubsets],
  ["algorithms/xor_basis.ts", checkXorBasis],
];

export const STRUCTURES: Check[] = [
  ["algorithms/binary_search.ts", checkBinarySearch],
  ["algorithms/binary_trie.ts", checkBinaryTrie],
  ["algorithms/bitset.ts", checkBitset],
  ["algorithms/deque.ts", checkDeque],
  ["algorithms/dsu.ts", checkDsu],
  ["algorithms/fenwick_tree.ts", checkFenwickTree],
  ["algorithms/heap.ts", checkHeap],
  ["algorithms/interval_set.ts", checkIntervalSet],
  ["algorithms/lazy_segtree.ts", checkLazySegtree],
  ["algorithms/li_chao_tree.ts", checkLiChaoTree],
  ["algorithms/mo.ts", checkMo],
  ["algorithms/permutation.ts", checkPermutation],
  ["algorithms/rollback_dsu.ts", checkRollbackDsu],
  ["algorithms/segtree.ts", checkSegtree],
  ["algorithms/sorted_map.ts", checkSortedMap],
  ["algorithms/sorted_set.ts", checkSortedSet],
  ["algorithms/sparse_table.ts", checkSparseTable],
  ["algorithms/treap.ts", checkTreap],
  ["algorithms/weighted_dsu.ts", checkWeightedDsu],
];

export const GRAPHS_AND_STRINGS: Check[] = [
  ["algorithms/aho_corasick.ts", checkAhoCorasick],
  ["algorithms/doubling.ts", checkDoubling],
  ["algorithms/low_link.ts", checkLowLink],
  ["algorithms/maxflow.ts", checkMaxflow],
  ["algorithms/mincostflow.ts", checkMincostflow],
  ["algorithms/rerooting.ts", checkRerooting],
  ["algorithms/rolling_hash.ts", checkRollingHash],
  ["algorithms/scc.ts", checkScc],
  ["algorithms/shortest_paths.ts", checkShortestPaths],
  ["algorithms/spanning_tree.ts", checkSpanningTree],
  ["algorithms/string.ts", checkString],
  ["algorithms/tree.ts", checkTree],
  ["algorithms/trie.ts", checkTrie],
  ["algorithms/two_sat.ts", checkTwoSat],
];

export const KIT: Check[] = [
  ["kit/alias_table.ts", checkAliasTable],
  ["kit/clearable_array.ts", checkClearableArray],
  ["kit/index_set.ts", checkIndexSet],
  ["kit/random.ts", checkRandom],
  ["kit/reader.ts", checkReader],
  ["kit/writer.ts", checkWriter],
  ["search/beam.ts", checkBeamRun],
  ["search/tree_beam.ts", checkTreeBeam],
  ["search/annealing.ts", checkAnnealing],
  ["search/cooling.ts", checkCooling],
];

/** Runs one check, and returns its line of the report. */
export function report(file: string, check: (random: Random) => void) {
  const before = comparisonsMade();
  check(new Random(1));
  return `${file} ${comparisonsMade() - before}`;
}

/** Reads the path of a file, or `all`, and prints the report of what it names. */
export function main(checks: Check[]) {
  const wanted = new Reader().word();
  for (const [file, check] of checks) if (wanted === "all" || wanted === file) console.log(report(file, check));
}
