import type { Budget } from "../../../../kit/budget.ts";
import type { Plan } from "../plan.ts";
import { Area, turnsOf } from "./area.ts";

/** The width follows the clock; these are its least, and its value until the speed is known. */
const MIN_WIDTH = 4;
const FIRST_WIDTH = 400;
/** The search gives up after this many layers per cell without a better score. */
const PATIENCE = 2;
/** A square needs about its side cubed over this many layers. */
const CELLS_PER_LAYER = 3;

/** Sorts the square of side `side` in the bottom right corner by one beam search, and plays the best-scoring line. */
export function sortCorner(plan: Plan, side: number, maxWidth: number, budget: Budget): void {
  const area = new Area(plan.size, maxWidth);
  const { beam } = area;
  const cells = side * side;
  let best = Infinity;
  let bestDepth = 0;
  beam.minWidth = MIN_WIDTH;
  area.start(plan, { row: plan.size - side, column: plan.size - side, side }, FIRST_WIDTH);
  beam.run(area, budget, area.stateNanoseconds(), () => {
    const score = beam.depth + plan.penalty * area.distance();
    if (score < best) {
      [best, bestDepth] = [score, beam.depth];
      beam.keep(beam.slot(0));
    }
    const isOver = beam.depth + 1 >= best || beam.depth >= bestDepth + PATIENCE * cells || budget.expired();
    return isOver ? 0 : Math.max(side, cells / CELLS_PER_LAYER * side - beam.depth);
  });
  plan.play(turnsOf(beam.kept()));
}
