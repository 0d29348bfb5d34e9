import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "../../../../../../lib/kit/budget.ts";
import { Random } from "../../../../../../lib/kit/random.ts";
import {
  cellAt,
  CELLS,
  CENTRE,
  distance,
  LEFT,
  RIGHT,
  STRIDE,
  tabulate,
  turnOf,
} from "../../../../../../lib/problems/rotating-numbers/solvers/grid.ts";
import { TurnSequence } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/turn_sequence.ts";
import { Disorder } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/disorder.ts";
import { Ends } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/ends.ts";
import { Mismatch } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/mismatch.ts";
import { Settler } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/settle.ts";
import { Strip } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/strip.ts";
import { Swirl } from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/swirl.ts";
import { leftOf, rightOf } from "../../../../../../lib/problems/rotating-numbers/solvers/small_turns.ts";
import {
  mirrored,
  SYMMETRIES,
  unmirrored,
} from "../../../../../../lib/problems/rotating-numbers/solvers/long_haul/symmetry.ts";
import { Beam } from "../../../../../../lib/search/beam.ts";
import { cases, inputOf, moves, planOf, SEED, solvedCase } from "../../_boards.ts";

/** Checks a law on random plans, each with some turns that fit its board. */
function always(numRuns, law) {
  const games = cases(6, 10).chain((puzzle) => {
    const turn = fc.tuple(moves(puzzle.size), fc.integer({ min: 1, max: 3 }))
      .map(([{ row, column, size }, quarters]) => turnOf(cellAt(row, column), size, quarters));
    return fc.tuple(fc.constant(puzzle), fc.array(turn, { minLength: 1 }));
  });
  fc.assert(fc.property(games, ([puzzle, turns]) => law(planOf(inputOf(puzzle)), turns)), { seed: SEED, numRuns });
}

describe("a strip", () => {
  for (const count of [1, 2]) {
    it(`values each state as a count over the whole board does, with ${count} open ends`, () => {
      always(8, (plan) => {
        const { distances, breaks } = new Disorder(plan.size, count === 2);
        const disorderOf = (ends) => {
          const board = ends.gap(0);
          let sum = 0;
          for (const cell of plan.cells) sum += distances[CENTRE + board[cell] - cell];
          for (let i = 0; i < plan.size; i++) {
            for (let j = -1; j < plan.size; j++) {
              sum += breaks[CENTRE + board[cellAt(i, j)] - board[cellAt(i, j) + 1]];
              sum += breaks[CENTRE + board[cellAt(j, i)] - board[cellAt(j, i) + STRIDE]];
            }
          }
          return sum;
        };
        const beam = new Beam(20, 2);
        const strip = new Strip(plan.size, beam, count);
        const ends = new Ends(plan);
        strip.load(ends, 0, 3);
        beam.start(20);
        while (beam.depth < 40 && beam.advance(strip, 20)) {
          const slot = beam.slot(beam.size - 1);
          const after = ends.copy();
          after.playAll(beam.path(slot));
          assertEquals([after.joined().cost, disorderOf(after) - disorderOf(ends)], [beam.depth, beam.value(slot)]);
        }
      });
    });
  }
});

describe("the settler", () => {
  it("sorts any board even with its narrowest beam", () => {
    always(6, (puzzle) => {
      const plan = Object.assign(puzzle, { penalty: 10 });
      const ends = new Ends(plan);
      new Settler(plan.size, 0).settle(ends, Budget.ofWork(0), Budget.ofWork(1e5));
      assertEquals(ends.joined().distance(), 0);
    });
  });
});

describe("a turn sequence", () => {
  it("never raises the distance in a sweep where turns are free and the temperature is 0", () => {
    always(10, (plan) => {
      const energies = tabulate(plan.size, (rows, columns) => 10 * (rows + columns));
      const keys = Int32Array.from({ length: CELLS }, (_, tile) => CENTRE + tile);
      const sequence = new TurnSequence(plan, keys, energies, 1, new Random(1));
      const board = new Int32Array(CELLS);
      const distances = [plan.distance()];
      for (let sweep = 0; sweep < 20; sweep++) {
        sequence.sweep(0, 0);
        sequence.outcome(board);
        distances.push(plan.cells.reduce((sum, cell) => sum + distance(cell, board[cell]), 0));
      }
      assertEquals(distances, [...distances].sort((a, b) => b - a));
      assert(distances[20] < distances[0]);
      sequence.commitAllBut(0);
      assertEquals(plan.board, board);
    });
  });
});

describe("the mismatch of a haul", () => {
  it("is the same whether its turns are put in from the first or from the last", () => {
    always(20, (plan, turns) => {
      const [forwards, backwards] = [0, 1].map(() => new Mismatch(plan, Budget.ofWork(1)));
      for (const mismatch of [forwards, backwards]) mismatch.reset(new Random(1));
      let difference = 0;
      for (const turn of turns) {
        difference += forwards.change(turn);
        forwards.insert(turn);
      }
      for (const turn of turns.toReversed()) {
        difference -= backwards.change(turn);
        backwards.insert(turn);
        backwards.rewind([turn]);
      }
      assertAlmostEquals(difference, 0, 1e-6);
    });
  });
});

describe("a symmetry", () => {
  it("turns a solution of the mirrored puzzle into a solution of the puzzle, at the same cost", () => {
    always(3, (shuffled) => {
      const puzzle = Object.assign(shuffled, { penalty: 10 });
      const settler = new Settler(puzzle.size, 0);
      for (let symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        const ends = new Ends(mirrored(puzzle, symmetry));
        settler.settle(ends, Budget.ofWork(0), Budget.ofWork(1e5));
        const image = ends.joined();
        const plan = unmirrored(image, puzzle, symmetry);
        assertEquals([plan.distance(), plan.cost], [0, image.cost]);
      }
    });
  });
});

describe("a swirl", () => {
  it("favours the direction that undoes a large turn, and none on a sorted board", () => {
    const preferences = [[], [LEFT], [RIGHT]].map((directions) => {
      const plan = planOf(inputOf(solvedCase(12)));
      plan.playAll(directions.map((quarters) => turnOf(cellAt(2, 2), 8, quarters)));
      const swirl = new Swirl(12);
      swirl.measure(plan.board, 10);
      const pair = swirl.doubleBiases[cellAt(5, 5)];
      return Math.sign(leftOf(pair) - rightOf(pair));
    });
    assertEquals(preferences, [0, 1, -1]);
  });
});
