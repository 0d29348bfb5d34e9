import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { PODIUM_ROOT } from "../../tools/base/places.ts";

const FOLDER = join(PODIUM_ROOT, "docs", "examples", "library-checker");

/** A small input for each solution, and its answer. A slash stands for a line end. */
const CASES: Record<string, [string, string]> = {
  aho_corasick: ["2/ab/b", "4/0 0/1 3/0 0/2 3"],
  assignment: ["2/4 -1/2 8", "1/1 0"],
  binomial_coefficient_prime_mod: ["3 7/6 3/4 2/2 5", "6/6/0"],
  bipartitematching: ["2 2 3/0 0/0 1/1 0", "2/0 1/1 0"],
  bitwise_and_convolution: ["1/1 2/3 4", "13 8"],
  bitwise_xor_convolution: ["1/1 2/3 4", "11 10"],
  closest_pair: ["1/3/0 0/9 9/1 2", "0 2"],
  convolution_mod: ["2 2/1 998244352/1 1", "1 0 998244352"],
  convolution_mod_1000000007: ["2 2/1 1000000006/1 1", "1 0 1000000006"],
  deque: ["7/1 5/0 6/1 7/4 0/2/3/4 0", "6/5"],
  discrete_logarithm_mod: ["2/2 3 5/2 3 4", "3/-1"],
  double_ended_priority_queue: ["2 5/4 -2/0 9/1/2/2/0 1", "-2/9/4"],
  enumerate_palindromes: ["aab", "1 2 1 0 1"],
  enumerate_primes: ["20 3 1", "8 3/3 11 19"],
  exp_of_formal_power_series: ["3/0 2 1", "1 2 3"],
  factorize: ["2/1/12", "0/3 2 2 3"],
  find_linear_recurrence: ["4/1 3 9 27", "1/3"],
  intersection_of_f2_vector_spaces: ["1/2 1 2/2 3 4", "1 3"],
  inv_of_formal_power_series: ["3/1 998244351 0", "1 2 4"],
  jump_on_tree: ["3 2/0 1/0 2/1 2 1/1 2 3", "0/-1"],
  kth_root_integer: ["2/18446744073709551615 2/26 3", "4294967295/2"],
  kth_term_of_linearly_recurrent_sequence: ["2 10/0 1/1 1", "55"],
  lca: ["4 2/0 0 2/1 3/2 3", "0/2"],
  line_add_get_min: ["1 3/2 1000000000000000000/1 1/0 -1 0/1 1", "1000000000000000002/-1"],
  log_of_formal_power_series: ["3/1 2 3", "0 2 1"],
  longest_increasing_subsequence: ["5/5 1 2 0 3", "3/1 2 4"],
  many_aplusb: ["1/999999999999999999 2", "1000000000000000001"],
  matrix_det: ["2/2 1/3 5", "7"],
  matrix_det_mod_2: ["3/011/110/100", "1"],
  minimum_spanning_tree: ["3 3/0 1 7/1 2 4/0 2 5", "9/1 2"],
  number_of_substrings: ["abab", "7"],
  ordered_set: ["2 6/3 8/0 5/1 3/2 1/3 8/4 4/5 6", "5/2/-1/8"],
  persistent_unionfind: ["2 3/0 -1 0 1/1 -1 0 1/1 0 0 1", "0/1"],
  point_add_range_sum: ["3 2/1 2 3/0 1 10/1 1 3", "15"],
  point_set_range_composite: ["2 2/2 1/9 9/0 1 3 4/1 0 2 5", "37"],
  pow_of_formal_power_series: ["4 2/0 1 1 0", "0 0 1 2"],
  pow_of_matrix: ["2 5/1 1/1 0", "8 5/5 3"],
  primality_test: ["2/1/999999999999999989", "No/Yes"],
  range_affine_range_sum: ["3 2/1 2 3/0 0 2 10 1/1 1 3", "24"],
  range_reverse_range_sum: ["3 2/1 2 4/0 0 3/1 0 2", "6"],
  scc: ["3 3/2 0/0 1/1 0", "2/1 2/2 0 1"],
  segment_add_get_min: ["1 2/0 5 2 1/1 4/1 5", "9/INFINITY"],
  set_xor_min: ["6/0 6/0 6/0 1/2 7/1 6/2 7", "1/6"],
  shortest_path: ["3 3 0 2/0 2 9/0 1 3/1 2 4", "7 2/0 1/1 2"],
  sort_points_by_argument: ["3/-1 0/1 1/0 -2", "0 -2/1 1/-1 0"],
  static_convex_hull: ["1/4/2 0/1 0/0 3/0 0", "3/0 0/2 0/0 3"],
  static_range_inversions_query: ["4 2/3 1 1 0/0 4/1 3", "5/0"],
  staticrmq: ["3 2/4 2 7/0 2/2 3", "2/7"],
  subset_convolution: ["1/1 2/3 4", "3 10"],
  suffixarray: ["cab", "1 2 0"],
  sum_of_floor_of_linear: ["1/4 3 2 1", "4"],
  system_of_linear_equations: ["1 2/1 998244352/3", "1/3 0/1 1"],
  tree_path_composite_sum: ["2/1 2/0 1 10 3", "24 15"],
  two_edge_connected_components: ["3 3/0 1/1 0/1 2", "2/2 0 1/1 2"],
  two_sat: ["p cnf 2 2/-1 -1 0/1 2 0", "s SATISFIABLE/v -1 2 0"],
  unionfind: ["3 3/0 0 2/1 2 0/1 0 1", "1/0"],
  unionfind_with_potential: ["3 4/0 0 1 5/0 1 0 5/1 0 1/1 0 2", "1/0/5/-1"],
  vertex_add_path_sum: ["3 2/1 10 100/0 1/0 2/0 0 2/1 1 2", "113"],
  vertex_add_subtree_sum: ["3 2/1 10 100/0 1/0 2 5/1 1", "115"],
  zalgorithm: ["aabaa", "5 1 0 2 1"],
};

describe("the Library Checker examples", () => {
  for (const { name } of Deno.readDirSync(FOLDER)) {
    it(`answer a small case in ${name}`, async () => {
      const [input, stdout] = CASES[name.replace(/\.ts$/, "")].map((text) => text.replaceAll("/", "\n") + "\n");
      const source = Deno.readTextFileSync(join(FOLDER, name))
        .replace("new Reader()", `Reader.of(${JSON.stringify(input)})`)
        .replace("output.flush();", "export default output.text();");
      assertEquals((await import(`data:application/typescript,${encodeURIComponent(source)}`)).default, stdout);
    });
  }
});
