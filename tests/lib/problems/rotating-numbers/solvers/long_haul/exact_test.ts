import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "../../../../../../lib/kit/budget.ts";
import { generate } from "../../../../../../lib/problems/rotating-numbers/generate.ts";
import { LEFT, RIGHT, rotate, Turn } from "../../../../../../lib/problems/rotating-numbers/solvers/grid.ts";
import { solveExactly } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/exact.ts";
import { inputOf, planOf, SEED, solvedCase } from "../../_boards.ts";

const TURNS = [2, 3, 4].flatMap((side) => {
  const starts = [0, 1, 2].slice(0, 5 - side);
  return starts.flatMap((row) =>
    starts.flatMap((column) => [RIGHT, LEFT].map((quarters) => new Turn(row, column, side, quarters)))
  );
});

/** The least score below `best`, or else `best`, by trying every sequence of turns. */
function bruteForce(plan, cost, best) {
  best = Math.min(best, cost + plan.penalty * plan.distance());
  for (const turn of TURNS) {
    if (cost + turn.cost >= best) continue;
    rotate(plan.board, turn);
    best = bruteForce(plan, cost + turn.cost, best);
    rotate(plan.board, turn.inverse());
  }
  return best;
}

describe("the exact search", () => {
  it("scores what trying every sequence does, whatever the size of its table", () => {
    const turns = fc.array(fc.constantFrom(...TURNS), { minLength: 1, maxLength: 3 })
      .filter((turns) => turns.reduce((sum, turn) => sum + turn.cost, 0) <= 5);
    const agrees = fc.property(turns, fc.boolean(), fc.constantFrom(1, 2, 10), (turns, swapped, penalty) => {
      const grid = swapped ? [2, 1, ...solvedCase(4).grid.slice(2)] : solvedCase(4).grid;
      const puzzle = planOf(inputOf({ size: 4, penalty, grid }));
      for (const turn of turns) rotate(puzzle.board, turn);
      const least = bruteForce(puzzle, 0, 5);
      for (const work of [30, 300]) {
        assertEquals(Math.min(5, solveExactly(puzzle, puzzle, Budget.ofWork(work))?.score() ?? 5), least);
      }
    });
    fc.assert(agrees, { seed: SEED, numRuns: 15 });
  });

  it("finds a shuffled board's optimum, and keeps a known plan that meets it", () => {
    const puzzle = planOf(generate(55));
    const optimal = solveExactly(puzzle, puzzle, Budget.ofWork(200));
    assertEquals(optimal.score(), 9);
    assert(solveExactly(puzzle, optimal, Budget.ofWork(200)) === optimal);
  });

  it("claims nothing when the time runs out", () => {
    const puzzle = planOf(generate(1));
    for (const work of [0, 1, 10]) assertEquals(solveExactly(puzzle, puzzle, Budget.ofWork(work)), undefined);
  });
});
