import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "../../../../../../lib/kit/budget.ts";
import { Random } from "../../../../../../lib/kit/random.ts";
import { Game } from "../../../../../../lib/problems/slider/solvers/game.ts";
import { dropLines, LineOrder } from "../../../../../../lib/problems/slider/solvers/three_step/lines.ts";
import { drawn, puzzleOf, refereed, smallInputs } from "../../_cases.ts";

describe("three-step's first step", () => {
  it("prices a swap as the rules do", () => {
    const swaps = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat()), { minLength: 20 });
    const property = fc.property(smallInputs, swaps, (input, swaps) => {
      const puzzle = puzzleOf(input);
      const order = new LineOrder(puzzle);
      const score = () => {
        const game = new Game(puzzle);
        for (const { block, hole } of order.turns()) game.play(block, hole);
        return refereed(input, game).score;
      };
      let expected = score();
      for (const picks of swaps) {
        const [first, middle, end] = picks.map((pick) => pick % (order.length + 1)).sort((a, b) => a - b);
        if (first === middle || middle === end) continue;
        expected += order.trySwap(first, middle, end);
        order.swap();
      }
      assertEquals(score(), expected);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it("goes through a cheap block to a rich one first, and leaves the poor tail", () => {
    const input = drawn("O29", "4", "1", "2");
    const game = new Game(puzzleOf(input));
    dropLines(game, Budget.ofWork(1), new Random(1));
    assertEquals([refereed(input, game).score, game.moves.length], [100 * 1 + 99 * 8 + 98 * 3, 3]);
  });
});
