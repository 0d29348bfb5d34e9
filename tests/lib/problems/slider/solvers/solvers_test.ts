import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "../../../../../lib/kit/budget.ts";
import { Random } from "../../../../../lib/kit/random.ts";
import { generate } from "../../../../../lib/problems/slider/generate.ts";
import * as threeStep from "../../../../../lib/problems/slider/solvers/three_step.ts";
import * as timetable from "../../../../../lib/problems/slider/solvers/timetable.ts";
import { drawn, puzzleOf, refereed, smallInputs } from "../_cases.ts";

/** The rules' state after a solver's answer, whose score must be the one that the solver counted. */
function solved(solver: typeof timetable, input: string, work: number, seed = 1) {
  const game = solver.solve(puzzleOf(input), Budget.ofWork(work), new Random(seed));
  const state = refereed(input, game);
  assertEquals(game.score, state.score);
  return state;
}

for (const [name, solver] of Object.entries({ "three-step": threeStep, timetable })) {
  describe(`Slider's ${name} solver`, () => {
    it("is accepted on random small inputs, counts its score right, and never makes a blocked move", () => {
      const property = fc.property(smallInputs, fc.nat(12), fc.nat(), (input, work, seed) => {
        solved(solver, input, work, seed);
      });
      fc.assert(property, { seed: 1, numRuns: 60 });
    });

    it("gets within 15% of the peer on the largest case with no budget at all", () => {
      assert(solved(solver, generate(2), 0).score > 1_531_335 * 0.85);
    });

    it("makes the one move that the tester demands where no block is worth anything", () => {
      for (const input of [drawn("O", "1"), drawn("O11", "1"), `10 2 1 ${"1 ".repeat(99)}-1`]) {
        assertEquals(solved(solver, input, 1).multiplier, 99);
      }
    });

    it("digs out a block that worthless ones wall in, even with no budget", () => {
      const input = drawn("O", "", "..11111", "..11111", "..11911", "..11111", "..11111");
      for (const work of [0, 10]) assert(!solved(solver, input, work).grid.includes(9));
    });

    it("tunnels across a board full of worthless blocks to the one that is not", () => {
      const input = `30 9 1 -1 ${"1 ".repeat(898)}9`;
      for (const work of [0, 10]) assert(!solved(solver, input, work).grid.includes(9));
    });

    it("places a stopper where that shortens a whole line of drops", () => {
      // One move puts the 1 left of the hole's column. Every 9 then takes two.
      const input = drawn("", "", "...O", "", "..1", "......9999");
      assertEquals(solved(solver, input, 30).score, 8 * (98 + 96 + 94 + 92));
    });
  });
}

describe("Slider's timetable solver", () => {
  it("pushes a worthless block aside, where dropping it would take longer", () => {
    const input = drawn("", "", "", "", "", "1...19999", "", ".O");
    const { score, grid } = solved(timetable, input, 30);
    assertEquals([score, grid.filter((cell) => cell === 1).length], [8 * (98 + 96 + 94 + 92), 2]);
  });

  it("passes the peer's published score on a dense board with one hole", () => {
    assert(solved(timetable, generate(10), 200).score > 7780 * 1.05);
  });
});
