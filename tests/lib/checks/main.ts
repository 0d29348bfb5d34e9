/**
 * Every piece of the library against a naive version, on seeded random inputs. It is one program, so that the native
 * engine needs one build. It reads the name of a check, or `all`, prints how many comparisons each made, and throws at
 * the first that fails.
 */
import { Random } from "../../../lib/kit/random.ts";
import { Reader } from "../../../lib/kit/reader.ts";
import { checkBinarySearch, checkDeque, checkHeap, checkPermutation, checkSortedSet } from "./containers.ts";
import { comparisonsMade } from "./expect.ts";
import { checkMaxflow, checkMincostflow, checkScc, checkShortestPaths, checkTwoSat } from "./graphs.ts";
import {
  checkAliasTable,
  checkBeamRun,
  checkClearableArray,
  checkCooling,
  checkIndexSet,
  checkRandom,
} from "./marathon.ts";
import { checkBinomials, checkConvolution, checkMath, checkModInt, checkSieve } from "./numbers.ts";
import { checkReader, checkWriter } from "./streams.ts";
import { checkString } from "./strings.ts";
import { checkDsu, checkFenwickTree, checkLazySegtree, checkSegtree } from "./trees.ts";

/** By the path in lib/ of the file that each checks. */
export const CHECKS: [string, (random: Random) => void][] = [
  ["algorithms/binary_search.ts", checkBinarySearch],
  ["algorithms/binomials.ts", checkBinomials],
  ["algorithms/convolution.ts", checkConvolution],
  ["algorithms/deque.ts", checkDeque],
  ["algorithms/dsu.ts", checkDsu],
  ["algorithms/fenwick_tree.ts", checkFenwickTree],
  ["algorithms/heap.ts", checkHeap],
  ["algorithms/lazy_segtree.ts", checkLazySegtree],
  ["algorithms/math.ts", checkMath],
  ["algorithms/maxflow.ts", checkMaxflow],
  ["algorithms/mincostflow.ts", checkMincostflow],
  ["algorithms/modint.ts", checkModInt],
  ["algorithms/permutation.ts", checkPermutation],
  ["algorithms/scc.ts", checkScc],
  ["algorithms/segtree.ts", checkSegtree],
  ["algorithms/shortest_paths.ts", checkShortestPaths],
  ["algorithms/sieve.ts", checkSieve],
  ["algorithms/sorted_set.ts", checkSortedSet],
  ["algorithms/string.ts", checkString],
  ["algorithms/two_sat.ts", checkTwoSat],
  ["kit/alias_table.ts", checkAliasTable],
  ["kit/clearable_array.ts", checkClearableArray],
  ["kit/index_set.ts", checkIndexSet],
  ["kit/random.ts", checkRandom],
  ["kit/reader.ts", checkReader],
  ["kit/writer.ts", checkWriter],
  ["search/beam.ts", checkBeamRun],
  ["search/cooling.ts", checkCooling],
];

/** Runs one check, and returns its line of the report. */
export function report(file: string, check: (random: Random) => void) {
  const before = comparisonsMade();
  check(new Random(1));
  return `${file} ${comparisonsMade() - before}`;
}

if (import.meta.main) {
  const wanted = new Reader().word();
  for (const [file, check] of CHECKS) if (wanted === "all" || wanted === file) console.log(report(file, check));
}
