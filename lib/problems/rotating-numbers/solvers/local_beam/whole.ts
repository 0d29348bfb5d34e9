import { type int, max, toInt } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import type { Plan } from "../plan.ts";
import { Area } from "./area.ts";

/** The width follows the clock; these are its least, and its value until the speed is known. */
const MIN_WIDTH = 4;
const FIRST_WIDTH = 400;
/** The search gives up after this many layers per cell without a better score. */
const PATIENCE = 2;
/** A square needs about its side cubed over this many layers. */
const CELLS_PER_LAYER = 3;

/** Sorts the square of side `side` in the bottom right corner by one beam search, and plays the best-scoring line. */
export function sortCorner(plan: Plan, side: int, maxWidth: int, budget: Budget): void {
  const area = new Area(plan.size, maxWidth);
  const beam = area.beam;
  const layerSeconds = budget.remaining() * CELLS_PER_LAYER / (side * side * side);
  let width = FIRST_WIDTH;
  area.start(plan, plan.size - side, plan.size - side, side, width);
  let best = plan.penalty * area.distance();
  let bestDepth = 0;
  while (beam.depth + 1 < best && beam.depth < bestDepth + PATIENCE * side * side && !budget.expired()) {
    const began = budget.used();
    const states = beam.size;
    if (!area.advance(width, budget)) break;
    const affordable = Math.min(maxWidth, states * layerSeconds / (budget.used() - began + 1e-9));
    width = max(MIN_WIDTH, toInt(affordable));
    const score = beam.depth + plan.penalty * area.distance();
    if (score >= best) continue;
    best = score;
    bestDepth = beam.depth;
    beam.keep(beam.slot(0));
  }
  plan.playAll(beam.kept());
}
