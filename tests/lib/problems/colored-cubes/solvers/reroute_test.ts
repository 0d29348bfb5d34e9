import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "podium/kit/budget.ts";
import { Random } from "podium/kit/random.ts";
import { caseText } from "podium/problems/colored-cubes/generate.ts";
import type { Case } from "podium/problems/colored-cubes/rules.ts";
import { lowerBound } from "podium/problems/colored-cubes/solvers/bound.ts";
import { solve } from "podium/problems/colored-cubes/solvers/reroute.ts";
import { optimaFrom, placements } from "../_optimum.ts";
import { anyCase, caseOf, generated, judged, puzzleOf } from "../_puzzles.ts";

function score(testCase: Case, budget: Budget, seed = 1) {
  return judged(testCase, solve(puzzleOf(testCase), budget, new Random(seed)));
}

describe("reroute", () => {
  it("is accepted on random crowded inputs at any budget, and never beats the bound", () => {
    const property = fc.property(anyCase(16), fc.constantFrom(0, 0.002, 0.02, 1), fc.nat(), (testCase, work, seed) => {
      return score(testCase, Budget.ofWork(work), seed) >= lowerBound(puzzleOf(testCase));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("is optimal on a sample of all inputs with n ≤ 3", () => {
    const random = new Random(1);
    for (const [n, m, samples] of [[1, 1, 1], [2, 1, 2], [2, 2, 5], [3, 1, 2], [3, 2, 5], [3, 3, 30]]) {
      const all = placements(n, m);
      for (let i = 0; i < samples; i++) {
        const starts = all[random.below(all.length)];
        const optimumTo = optimaFrom(n, starts);
        for (let j = 0; j < samples; j++) {
          const targets = all[random.below(all.length)];
          const testCase = caseOf(n, starts, targets);
          assertEquals(score(testCase, Budget.ofWork(2)), optimumTo(targets), caseText(testCase));
        }
      }
    }
  });

  const solved = ["random", "small", "medium", "diagonal", "corner-to-corner", "corner-mirrored", "row-to-column"];
  for (const family of [...solved, "middle-reversed", "edge-reversed", "edge-shuffled"]) {
    it(`meets the bound on ${family}, and stops there`, () => {
      const budget = Budget.ofWork(1000);
      assertEquals(score(generated(family), budget), lowerBound(puzzleOf(generated(family))));
      assert(budget.progress() < 0.2);
    });
  }

  for (const [family, ratio] of Object.entries({ "block-centre": 1.2, "block-corner": 1.2 })) {
    it(`is within ${ratio} of the total distance on ${family}`, () => {
      const testCase = generated(family);
      assert(score(testCase, Budget.ofWork(150)) <= ratio * puzzleOf(testCase).totalDistance);
    });
  }

  it("digs out two cubes from under a corner full of cubes that are home, whatever the seed", () => {
    const byDepth = (cell: number) => Math.floor(cell / 50) + cell % 50;
    const starts = Array.from({ length: 2500 }, (_, cell) => cell).sort((a, b) => byDepth(a) - byDepth(b)).slice(0, 50);
    const testCase = caseOf(50, starts, starts.with(0, starts[1]).with(1, starts[0]));
    for (let seed = 1; seed <= 4; seed++) assert(score(testCase, Budget.ofWork(40), seed) < 60, `seed ${seed}`);
  });

  it("is within twice the total distance on a crowded corner with no budget at all", () => {
    const testCase = generated("block-corner");
    assert(score(testCase, Budget.ofWork(0)) < 2 * puzzleOf(testCase).totalDistance);
  });

  it("keeps to its budget once it has a first plan, in whichever phase that ends", () => {
    for (const family of ["block-corner", "edge-shuffled"]) {
      for (const work of [4, 6, 16]) {
        const budget = Budget.ofWork(work);
        score(generated(family), budget);
        assert(budget.used() * 1000 < work + 0.5, `used ${budget.used() * 1000} of ${work}`);
      }
    }
  });
});
