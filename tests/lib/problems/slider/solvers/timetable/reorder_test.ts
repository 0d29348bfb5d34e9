import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "../../../../../../lib/kit/budget.ts";
import { Random } from "../../../../../../lib/kit/random.ts";
import { Game } from "../../../../../../lib/problems/slider/solvers/game.ts";
import { cellAt } from "../../../../../../lib/problems/slider/solvers/grid.ts";
import { solve } from "../../../../../../lib/problems/slider/solvers/timetable.ts";
import { reorder } from "../../../../../../lib/problems/slider/solvers/timetable/reorder.ts";
import { drawn, puzzleOf, refereed, smallInputs } from "../../_cases.ts";

describe("reordering a Slider game", () => {
  it("brings a rich block forward together with the worthless one in front of it", () => {
    const input = drawn("O22", "1", "9");
    const game = new Game(puzzleOf(input));
    for (const [row, column] of [[1, 2], [1, 3], [2, 1], [3, 1]]) game.play(cellAt(row, column), cellAt(1, 1));
    assertEquals(refereed(input, reorder(game, Budget.ofWork(1))).score, 99 * 8 + 98 + 97);
  });

  it("keeps a game legal and never loses score", () => {
    const property = fc.property(smallInputs, (input) => {
      const game = solve(puzzleOf(input), Budget.ofWork(0.5), new Random(1));
      const reordered = reorder(game, Budget.ofWork(10));
      assertEquals(refereed(input, reordered).score, reordered.score);
      assert(reordered.score >= game.score);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
