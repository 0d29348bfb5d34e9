import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Random } from "podium/kit/random.ts";
import { families } from "podium/problems/colored-cubes/generate.ts";
import { construct } from "podium/problems/colored-cubes/solvers/construction.ts";
import { solve } from "podium/problems/colored-cubes/solvers/hill_climb.ts";
import { anyCase, caseOf, generated, judged, puzzleOf } from "../_puzzles.ts";

describe("hill-climb", () => {
  it("is accepted on random small inputs, with the count it keeps, and never above the construction", () => {
    const property = fc.property(anyCase(9), fc.nat(), (testCase, seed) => {
      const plan = solve(puzzleOf(testCase), new Random(seed));
      assertEquals(judged(testCase, plan), plan.length);
      assert(plan.length <= construct(puzzleOf(testCase)).length);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("is accepted on every family", () => {
    for (const family of families) judged(generated(family), solve(puzzleOf(generated(family)), new Random(1)));
  });

  it("is within 5% of the total distance on scattered cubes", () => {
    const puzzle = puzzleOf(generated("random"));
    assert(solve(puzzle, new Random(1)).length < 1.05 * puzzle.totalDistance);
  });

  it("falls back on the construction when pushing never ends", () => {
    // With every toss the same, these cubes push each other off their targets for ever.
    const stuck = Object.assign(new Random(1), { below: () => 0, shuffle() {} });
    const testCase = caseOf(3, [0, 1, 2], [0, 2, 1]);
    const plan = solve(puzzleOf(testCase), stuck);
    judged(testCase, plan);
    assertEquals(plan, construct(puzzleOf(testCase)));
  });
});
