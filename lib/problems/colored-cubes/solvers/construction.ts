/**
 * The plan that always exists: at most 9850 moves, as docs/colored-cubes.md proves. O(nm).
 *
 * @module
 */
import type { int } from "../../../host/numbers.ts";
import { packMove, Plan } from "./plan.ts";
import { cellAt, columnOf, type Puzzle, ranking, rowOf, stepTowards } from "./puzzle.ts";

/** Brings cube `i` to column `i + 1` from both ends of the puzzle, and joins the two positions along the columns. */
export function construct(puzzle: Puzzle): Plan {
  const fromStarts = puzzle.starts.slice();
  const fromTargets = puzzle.targets.slice();
  // Each cube makes five walks, each shorter than the board.
  const plan = new Plan(5 * puzzle.cubes * puzzle.size);
  const ending = new Plan(2 * puzzle.cubes * puzzle.size);
  spreadOut(plan, fromStarts);
  spreadOut(ending, fromTargets);
  fromTargets.forEach((cell, cube) => walk(plan, fromStarts, cube, cell));
  plan.addUndoing(ending);
  return plan;
}

/** Gives each cube a row of its own, then a column of its own. Updates `positions`. */
function spreadOut(plan: Plan, positions: Int32Array): void {
  const order = ranking(positions);
  // The cubes of a column keep their order, so none is in the way if the one in front goes first.
  for (let row = 1; row <= order.length; row++) {
    const cell = positions[order[row - 1]];
    if (rowOf(cell) > row) walk(plan, positions, order[row - 1], cellAt(row, columnOf(cell)));
  }
  for (let row = order.length; row >= 1; row--) {
    walk(plan, positions, order[row - 1], cellAt(row, columnOf(positions[order[row - 1]])));
  }
  for (let cube = 0; cube < positions.length; cube++) {
    walk(plan, positions, cube, cellAt(rowOf(positions[cube]), cube + 1));
  }
}

/** Moves a cube along its row or its column. */
function walk(plan: Plan, positions: Int32Array, cube: int, goal: int): void {
  const step = stepTowards(positions[cube], goal, true);
  for (let cell = positions[cube]; cell !== goal; cell += step) plan.add(packMove(cube, cell, cell + step));
  positions[cube] = goal;
}
