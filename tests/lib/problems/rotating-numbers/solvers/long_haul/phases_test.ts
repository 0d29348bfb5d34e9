import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "../../../../../../lib/kit/budget.ts";
import { Random } from "../../../../../../lib/kit/random.ts";
import {
  cellAt,
  LEFT,
  RIGHT,
  tabulate,
  totalDistance,
  Turn,
} from "../../../../../../lib/problems/rotating-numbers/solvers/grid.ts";
import { Disorder } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/disorder.ts";
import { Ends, START } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/ends.ts";
import { Mismatch } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/mismatch.ts";
import { settle } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/settle.ts";
import { SettleSpace } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/settle_space.ts";
import { stagesOf } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/strips.ts";
import { Swirl } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/swirl.ts";
import {
  mirrored,
  SYMMETRIES,
  unmirrored,
} from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/symmetry.ts";
import { TurnSequence } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/turn_sequence.ts";
import { beamSearch } from "../../../../../../lib/search/tree_beam.ts";
import { cases, inputOf, planOf, SEED, solvedCase, turns } from "../../_boards.ts";

/** Checks a law on random plans with the highest penalty, each with some turns that fit its board. */
function always(numRuns, law) {
  const games = cases(6, 10).chain((puzzle) =>
    fc.tuple(fc.constant(inputOf({ ...puzzle, penalty: 10 })), fc.array(turns(puzzle.size), { minLength: 1 }))
  );
  fc.assert(fc.property(games, ([input, turns]) => law(planOf(input), turns)), { seed: SEED, numRuns });
}

/** The turns with which the narrowest beam sorts a puzzle. */
function settled(puzzle, count) {
  const ends = new Ends(puzzle, count);
  const limit = Budget.ofWork(1e5);
  settle(ends, limit.share(0), limit);
  return ends.joined();
}

describe("settling", () => {
  for (const count of [1, 2]) {
    it(`values each state as a count over the whole board does, with ${count} open ends`, () => {
      always(8, (puzzle) => {
        const ends = new Ends(puzzle, count);
        const disorder = new Disorder(puzzle.size, count === 2);
        const space = new SettleSpace(ends, stagesOf(puzzle.size, 1000), disorder, Budget.ofWork(1));
        const { moves } = beamSearch(space, { depth: 40, width: 20 });
        assertEquals(new Set(moves.map(({ end }) => end)).size, count);
        for (const move of moves) {
          ends.play(move.end, move.turn);
          assertEquals(move.disorder, disorder.of(ends.gaps[START]));
        }
      });
    });

    it(`sorts any board even with its narrowest beam, with ${count} open ends`, () => {
      always(4, (puzzle) => assertEquals(puzzle.after(settled(puzzle, count)).distance(), 0));
    });
  }
});

describe("a turn sequence", () => {
  it("never raises the distance in a sweep where turns are free and the temperature is 0", () => {
    always(10, (puzzle) => {
      const energies = tabulate(puzzle.size, (rows, columns) => 10 * (rows + columns));
      const turns = [];
      const sequence = new TurnSequence(puzzle, turns, energies, Budget.ofWork(1000), new Random(1));
      const board = puzzle.board.slice();
      const distances = [puzzle.distance()];
      for (let sweep = 0; sweep < 20; sweep++) {
        sequence.sweep(board, 0, 0);
        distances.push(totalDistance(board, puzzle.cells));
      }
      assertEquals(distances, distances.toSorted((a, b) => b - a));
      assert(distances[20] < distances[0]);
      assertEquals(puzzle.after(turns).board, board);
    });
  });
});

describe("the mismatch of a haul", () => {
  it("gives back all that its turns added, when they are taken out from the first", () => {
    always(20, (puzzle, turns) => {
      const mismatch = new Mismatch(puzzle, Budget.ofWork(1), new Random(1));
      let total = 0;
      for (const turn of turns) {
        total += mismatch.change(turn);
        mismatch.insert(turn);
      }
      for (const turn of mismatch.rewind()) total -= mismatch.remove(turn);
      assertAlmostEquals(total, 0, 1e-6);
    });
  });
});

describe("a symmetry", () => {
  it("turns a solution of the mirrored puzzle into a solution of the puzzle, at the same cost", () => {
    always(2, (puzzle) => {
      for (const symmetry of SYMMETRIES) {
        const image = mirrored(puzzle, symmetry);
        const turns = settled(image, 1);
        const plan = puzzle.after(unmirrored(turns, puzzle.size, symmetry));
        assertEquals([plan.distance(), plan.cost], [0, image.after(turns).cost]);
      }
    });
  });
});

describe("a swirl", () => {
  it("favours the direction that undoes a large turn, and none on a sorted board", () => {
    const preferences = [[], [new Turn(2, 2, 8, LEFT)], [new Turn(2, 2, 8, RIGHT)]].map((turns) => {
      const swirl = new Swirl(12);
      swirl.measure(planOf(inputOf(solvedCase(12))).after(turns).board, 10);
      return Math.sign(swirl.bias(cellAt(5, 5), 2));
    });
    assertEquals(preferences, [0, 1, -1]);
  });
});
