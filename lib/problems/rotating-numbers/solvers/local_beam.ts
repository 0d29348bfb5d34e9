/**
 * `local-beam`: many short beam searches around the tiles furthest from home, after a contestant's published method.
 *
 * @module
 */
import { Budget } from "../../../kit/budget.ts";
import { Random } from "../../../kit/random.ts";
import { Reader } from "../../../kit/reader.ts";
import { MAX_SIDE } from "./local_beam/area.ts";
import { CORE, peel } from "./local_beam/peel.ts";
import { roam } from "./local_beam/roam.ts";
import { sortCorner } from "./local_beam/sort_corner.ts";
import { LIMIT_SECONDS, Plan } from "./plan.ts";

const ROAM_SHARE = 0.92;
/** The first run's beam width at some board sides, for a budget of `FULL_SECONDS` or more. */
const SIZES = [11, 15, 20, 25, 30, 40];
const WIDTHS = [265, 125, 50, 26, 16, 6];
const FULL_SECONDS = 3;
/** A later run is planned to take this share of the time left. */
const NEXT_RUN_SHARE = 0.7;
/** The widest beams: around a tile, for the square that peeling leaves, and for a whole small board. */
const MAX_WIDTH = 3000;
const CORE_WIDTH = 2000;
const MAX_WHOLE_WIDTH = 100000;
const WHOLE_WIDTH_PER_SECOND = 20000;

/** The best plan found for `puzzle`, which is left as it is. */
export function solve(puzzle: Plan, budget: Budget, random: Random): Plan {
  if (puzzle.size <= MAX_SIDE) return sortWhole(puzzle, budget);
  // A first run shows how wide a beam the time allows.
  let best = puzzle;
  for (let width = firstWidth(puzzle.size, budget); width > 0;) {
    const began = budget.used();
    const roamed = puzzle.after([]);
    const peeled = roam(roamed, width, budget.share(ROAM_SHARE), random);
    peel(peeled, budget);
    sortCorner(peeled, CORE, CORE_WIDTH, budget);
    best = best.orCheaper(roamed).orCheaper(peeled);
    const affordable = width * NEXT_RUN_SHARE * budget.remaining() / (budget.used() - began + 1e-9);
    width = affordable > width && width < MAX_WIDTH ? Math.min(MAX_WIDTH, Math.ceil(affordable)) : 0;
  }
  return best;
}

function sortWhole(puzzle: Plan, budget: Budget): Plan {
  const plan = puzzle.after([]);
  const maxWidth = Math.min(MAX_WHOLE_WIDTH, CORE_WIDTH + WHOLE_WIDTH_PER_SECOND * budget.remaining());
  sortCorner(plan, plan.size, Math.floor(maxWidth), budget);
  return plan;
}

function firstWidth(size: number, budget: Budget): number {
  const i = SIZES.findIndex((larger, i) => i > 0 && larger >= size);
  const between = (size - SIZES[i - 1]) / (SIZES[i] - SIZES[i - 1]);
  const width = WIDTHS[i - 1] + between * (WIDTHS[i] - WIDTHS[i - 1]);
  return Math.floor(Math.max(1, width * Math.min(1, budget.remaining() / FULL_SECONDS)));
}

if (import.meta.main) {
  const budget = Budget.start(LIMIT_SECONDS);
  solve(Plan.read(new Reader()), budget, Random.start()).answer().flush();
}
