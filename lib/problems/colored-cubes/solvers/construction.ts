/**
 * The plan that always exists: at most 9850 moves, as docs/colored-cubes.md proves. O(nm).
 *
 * @module
 */
import { Move, type Plan, undoing } from "./plan.ts";
import { cellAt, columnOf, type Puzzle, ranking, rowOf, stepTowards } from "./puzzle.ts";

/** Brings cube `i` to column `i + 1` from both ends of the puzzle, and joins the two positions along the columns. */
export function construct(puzzle: Puzzle): Plan {
  const [fromStarts, fromTargets] = [puzzle.starts.slice(), puzzle.targets.slice()];
  const [plan, ending] = [spreadOut(fromStarts), spreadOut(fromTargets)];
  fromTargets.forEach((cell, cube) => walk(plan, fromStarts, cube, cell));
  return plan.concat(undoing(ending));
}

/** Gives each cube a row of its own, then a column of its own. Updates `positions`. */
function spreadOut(positions: number[]): Move[] {
  const plan: Move[] = [];
  const goals = ranking(positions).map((cube, rank) => ({ cube, goal: cellAt(rank + 1, columnOf(positions[cube])) }));
  // The cubes of a column keep their order, so none is in the way if the one in front goes first.
  for (const { cube, goal } of goals) if (goal < positions[cube]) walk(plan, positions, cube, goal);
  for (const { cube, goal } of goals.reverse()) walk(plan, positions, cube, goal);
  positions.forEach((cell, cube) => walk(plan, positions, cube, cellAt(rowOf(cell), cube + 1)));
  return plan;
}

/** Moves a cube along its row or its column. */
function walk(plan: Move[], positions: number[], cube: number, goal: number): void {
  const step = stepTowards(positions[cube], goal, true);
  for (let cell = positions[cube]; cell !== goal; cell += step) plan.push(new Move(cube, cell, cell + step));
  positions[cube] = goal;
}
