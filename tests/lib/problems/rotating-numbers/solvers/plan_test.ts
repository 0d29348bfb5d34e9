import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { distance, RIGHT, Turn } from "../../../../../lib/problems/rotating-numbers/solvers/grid.ts";
import { swapping } from "../../../../../lib/problems/rotating-numbers/solvers/long_haul/swap.ts";
import { cases, inputOf, judged, planOf, SEED, solvedCase, turns } from "../_boards.ts";

describe("a plan", () => {
  it("keeps the score that the rules give, through turns of any side and direction", () => {
    const games = cases(4, 12).chain((puzzle) => fc.tuple(fc.constant(inputOf(puzzle)), fc.array(turns(puzzle.size))));
    const agrees = fc.property(games, ([input, turns]) => {
      const plan = planOf(input).after(turns);
      assertEquals(plan.score(), judged(input, plan));
    });
    fc.assert(agrees, { seed: SEED });
  });

  it("can stop after the turn that leaves the least score", () => {
    const turn = new Turn(1, 1, 3, RIGHT);
    const puzzle = planOf(inputOf(solvedCase(5))).after([turn]);
    assertEquals(puzzle.afterBestOf([turn.inverse(), turn, turn]).moves, [turn, turn.inverse()]);
    assertEquals(puzzle.afterBestOf([new Turn(0, 0, 5, RIGHT)]).moves, [turn]);
  });

  it("can swap any two tiles and move no other", () => {
    const solved = planOf(inputOf(solvedCase(4)));
    for (const from of solved.cells) {
      for (const to of solved.cells) {
        const plan = solved.after(swapping(from, to, 4));
        assertEquals([plan.board[from], plan.board[to], plan.distance()], [to, from, 2 * distance(from, to)]);
      }
    }
  });
});
