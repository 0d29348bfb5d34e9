import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { caseText } from "podium/problems/colored-cubes/generate.ts";
import type { Case } from "podium/problems/colored-cubes/rules.ts";
import { lowerBound } from "podium/problems/colored-cubes/solvers/bound.ts";
import { optimaFrom, placements } from "../_optimum.ts";
import { caseOf, generated, puzzleOf } from "../_puzzles.ts";

function detours(testCase: Case) {
  const puzzle = puzzleOf(testCase);
  return (lowerBound(puzzle) - puzzle.totalDistance) / 2;
}

describe("the Colored Cubes lower bound", () => {
  it("counts a detour for all but one cube of a reversed row", () => {
    assertEquals(detours(generated("edge-reversed")), 49);
  });

  it("counts a cube that is home once for its row and once for its column", () => {
    assertEquals(detours(caseOf(3, [4, 3, 1], [4, 5, 7])), 2);
  });

  it("counts a knot at the start or at the end, where no line is out of order", () => {
    assertEquals(detours(caseOf(3, [0, 1, 3], [8, 1, 3])), 1);
    assertEquals(detours(caseOf(3, [8, 1, 3], [0, 1, 3])), 1);
  });

  it("counts four cubes that wait for each other in a ring, and each of two rings", () => {
    assertEquals(detours(caseOf(4, [0, 1, 5, 4], [1, 5, 4, 0])), 1);
    assertEquals(detours(caseOf(8, [0, 1, 9, 8, 2, 3, 11, 10], [1, 9, 8, 0, 3, 11, 10, 2])), 2);
  });

  it("counts a knot at the start and one at the end that share cubes, if no one detour unties both", () => {
    // Four cubes fill a square, and each goes to the opposite corner.
    const [starts, targets] = [[5, 6, 9, 10], [10, 9, 6, 5]];
    assertEquals(detours(caseOf(4, starts, targets)), 2);
    assertEquals(optimaFrom(4, starts)(targets), 8 + 2 * 2);
  });

  const searches: [number, number[][], number][] = [
    [2, placements(2, 2), 1],
    [3, placements(3, 3).filter(([a, b, c]) => a < b && b < c), 3],
    // A square in the corner and in the middle, a row on the edge, a T and an S.
    [4, [[0, 1, 4, 5], [5, 6, 9, 10], [0, 1, 2, 3], [1, 4, 5, 6], [1, 2, 4, 5]], 11],
  ];
  for (const [n, allStarts, stride] of searches) {
    it(`never exceeds the optimum on a board of ${n}, and equals it in 19 cases of 20`, () => {
      const allTargets = placements(n, n);
      let [tried, exact] = [0, 0];
      allStarts.forEach((starts, offset) => {
        const optimumTo = optimaFrom(n, starts);
        // Shuffles in place are the tightest cases, so none of them is skipped.
        const chosen = allTargets.filter((cells, i) =>
          (i + offset) % stride === 0 || cells.every((c) => starts.includes(c))
        );
        for (const targets of chosen) {
          const testCase = caseOf(n, starts, targets);
          const bound = lowerBound(puzzleOf(testCase));
          assert(bound <= optimumTo(targets), caseText(testCase));
          tried++;
          if (bound === optimumTo(targets)) exact++;
        }
      });
      assert(exact > 0.95 * tried, `exact on ${exact} of ${tried}`);
    });
  }
});
