import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { PODIUM_ROOT } from "../../tools/base/places.ts";
import { runSource } from "../support/program.ts";

const FOLDER = join(PODIUM_ROOT, "docs", "examples", "library-checker");

/** A small input for each solution, and its answer. A slash stands for a line end. */
const CASES: Record<string, [string, string]> = {
  assignment: ["2/4 -1/2 8", "1/1 0"],
  binomial_coefficient_prime_mod: ["3 7/6 3/4 2/2 5", "6/6/0"],
  bipartitematching: ["2 2 3/0 0/0 1/1 0", "2/0 1/1 0"],
  convolution_mod: ["2 2/1 998244352/1 1", "1 0 998244352"],
  convolution_mod_1000000007: ["2 2/1 1000000006/1 1", "1 0 1000000006"],
  deque: ["7/1 5/0 6/1 7/4 0/2/3/4 0", "6/5"],
  double_ended_priority_queue: ["2 5/4 -2/0 9/1/2/2/0 1", "-2/9/4"],
  enumerate_primes: ["20 3 1", "8 3/3 11 19"],
  longest_increasing_subsequence: ["5/5 1 2 0 3", "3/1 2 4"],
  many_aplusb: ["1/999999999999999999 2", "1000000000000000001"],
  number_of_substrings: ["abab", "7"],
  ordered_set: ["2 6/3 8/0 5/1 3/2 1/3 8/4 4/5 6", "5/2/-1/8"],
  point_add_range_sum: ["3 2/1 2 3/0 1 10/1 1 3", "15"],
  point_set_range_composite: ["2 2/2 1/9 9/0 1 3 4/1 0 2 5", "37"],
  range_affine_range_sum: ["3 2/1 2 3/0 0 2 10 1/1 1 3", "24"],
  scc: ["3 3/2 0/0 1/1 0", "2/1 2/2 0 1"],
  shortest_path: ["3 3 0 2/0 2 9/0 1 3/1 2 4", "7 2/0 1/1 2"],
  suffixarray: ["cab", "1 2 0"],
  sum_of_floor_of_linear: ["1/4 3 2 1", "4"],
  two_sat: ["p cnf 2 2/-1 -1 0/1 2 0", "s SATISFIABLE/v -1 2 0"],
  unionfind: ["3 3/0 0 2/1 2 0/1 0 1", "1/0"],
  zalgorithm: ["aabaa", "5 1 0 2 1"],
};

describe("the Library Checker examples", () => {
  for (const { name } of Deno.readDirSync(FOLDER)) {
    it(`answer a small case in ${name}`, async () => {
      const [input, stdout] = CASES[name.replace(/\.ts$/, "")].map((text) => text.replaceAll("/", "\n") + "\n");
      assertEquals(await runSource(Deno.readTextFileSync(join(FOLDER, name)), input), { stdout, stderr: "", code: 0 });
    });
  }
});
