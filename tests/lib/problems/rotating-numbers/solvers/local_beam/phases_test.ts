import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "../../../../../../lib/kit/budget.ts";
import { columnOf, rowOf } from "../../../../../../lib/problems/rotating-numbers/solvers/grid.ts";
import { Area, turnsOf } from "../../../../../../lib/problems/rotating-numbers/solvers/local_beam/area.ts";
import { CORE, peel } from "../../../../../../lib/problems/rotating-numbers/solvers/local_beam/peel.ts";
import { cases, inputOf, judged, planOf, SEED } from "../../_boards.ts";

/** The method's value: four times the score by the rules, and more for far tiles. */
function valueOf(input, plan) {
  let far = 0;
  for (const cell of plan.cells) {
    const rows = Math.abs(rowOf(cell) - rowOf(plan.board[cell]));
    const columns = Math.abs(columnOf(cell) - columnOf(plan.board[cell]));
    far += Math.max(rows, columns) * (rows + columns);
  }
  return 4 * judged(input, plan) + plan.penalty * far;
}

describe("a local beam", () => {
  it("values its best line as the rules do", () => {
    const corner = fc.integer({ min: -3, max: 2 });
    const agrees = fc.property(cases(5, 12).map(inputOf), corner, corner, (input, row, column) => {
      const plan = planOf(input);
      const area = new Area(plan.size, 8);
      area.start(plan, { row, column, side: 7 }, 8);
      for (let layer = 0; layer < 12; layer++) area.advance(8, Budget.ofWork(1));
      plan.play(turnsOf(area.beam.path(area.beam.slot(0))));
      assertEquals(area.valueChange(plan.penalty), valueOf(input, plan) - valueOf(input, planOf(input)));
    });
    fc.assert(agrees, { seed: SEED, numRuns: 30 });
  });
});

describe("peeling", () => {
  it("puts home every tile outside the last square", () => {
    const peels = fc.property(cases(5, 12).map(inputOf), (input) => {
      const plan = planOf(input);
      peel(plan, Budget.ofWork(1000));
      const outside = plan.cells.filter((cell) => Math.min(rowOf(cell), columnOf(cell)) < plan.size - CORE);
      assertEquals(outside.map((cell) => plan.board[cell]), outside);
    });
    fc.assert(peels, { seed: SEED });
  });
});
