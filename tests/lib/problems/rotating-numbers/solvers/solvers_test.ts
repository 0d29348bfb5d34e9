import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "../../../../../lib/kit/budget.ts";
import { Random } from "../../../../../lib/kit/random.ts";
import { generate } from "../../../../../lib/problems/rotating-numbers/generate.ts";
import { solve as localBeam } from "../../../../../lib/problems/rotating-numbers/solvers/local_beam.ts";
import { solve as longHaul } from "../../../../../lib/problems/rotating-numbers/solvers/long_haul.ts";
import { cases, inputOf, judged, planOf, SEED, solvedCase } from "../_boards.ts";

/** Solves an input, and checks that the rules accept the answer with the score that the solver claims. */
function checked(solve, input, work) {
  const plan = solve(planOf(input), Budget.ofWork(work), new Random(1));
  assertEquals(judged(input, plan), plan.score());
  assert(plan.score() <= planOf(input).score());
  return plan;
}

for (const [name, solve] of [["long-haul", longHaul], ["local-beam", localBeam]]) {
  describe(name, () => {
    it("is accepted on random small inputs at any budget", () => {
      const accepted = fc.property(cases(4, 13), fc.nat(30), (puzzle, work) => {
        checked(solve, inputOf(puzzle), work);
      });
      fc.assert(accepted, { seed: SEED, numRuns: 25 });
    });

    it("answers the largest board within a tiny budget", () => {
      for (const work of [0, 1, 20]) {
        const budget = Budget.ofWork(work);
        const plan = solve(planOf(generate(2)), budget, new Random(1));
        assertEquals(judged(generate(2), plan), plan.score());
        assert(budget.used() < (work + 2) / 1000, `used ${budget.used()} s of ${work} ms`);
      }
    });

    it("leaves a sorted board alone", () => {
      for (const size of [4, 12]) assertEquals(checked(solve, inputOf(solvedCase(size)), 30).moves, []);
    });

    it("leaves two tiles swapped where the penalty is less than the turns", () => {
      const swapped = (penalty) => inputOf({ ...solvedCase(4, penalty), grid: [2, 1, ...solvedCase(4).grid.slice(2)] });
      assertEquals([1, 10].map((penalty) => checked(solve, swapped(penalty), 100).score()), [2, 5]);
    });

    it("sorts a board of side 6 completely", () => {
      assertEquals(checked(solve, generate(9), 200).distance(), 0);
    });
  });
}

describe("long-haul on a board that is upside down", () => {
  it("turns the whole board twice", () => {
    const puzzle = { ...solvedCase(40), grid: solvedCase(40).grid.toReversed() };
    assertEquals(checked(longHaul, inputOf(puzzle), 10).score(), 2 * 243);
  });
});

describe("long-haul with little time", () => {
  it("gains from each step up in time, and never ends worse than a prefix of its own answer", () => {
    const input = generate(2003);
    const scores = [2, 8, 30, 90, 200].map((work) => {
      const plan = checked(longHaul, input, work);
      const prefix = planOf(input);
      assertEquals(Math.min(...plan.moves.map((move) => (prefix.play([move]), prefix.score()))), plan.score());
      return plan.score();
    });
    assertEquals(scores, scores.toSorted((a, b) => b - a));
  });

  it("leaves the tiles near home when there is no time to settle them", () => {
    // They start 27 cells from home on average.
    assert(checked(longHaul, generate(2), 20).distance() < 2 * 40 * 40);
  });

  it("unwinds a wide eddy before its narrow beam gets stuck there", () => {
    // An eddy that is left to the beam makes the score of this board of side 28 about 5000.
    assert(checked(longHaul, generate(2003), 250).score() < 3700);
  });
});

describe("long-haul against the strongest published solver", () => {
  it("is ahead on a board of side 24 with a twentieth of the time", () => {
    const peer = 3202;
    assert(checked(longHaul, generate(5), 500).score() < 0.9 * peer);
  });
});
