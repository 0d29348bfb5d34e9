import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { pow } from "../../../../kit/math.ts";
import { parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { costOf } from "../grid.ts";
import type { Plan } from "../plan.ts";
import { FIRST_URGENCY } from "./gather.ts";
import { annealHaul } from "./large_turns.ts";
import { Mismatch } from "./mismatch.ts";
import { SinkhornPrices } from "./sinkhorn.ts";

/** The time for one new candidate, per N³. With time for fewer than `FEWEST_CANDIDATES`, one gets it all. */
const CANDIDATE_SECONDS = parameter("candidate_seconds", 5e-6, 1e-6, 1e-4);
const FEWEST_CANDIDATES = 2;
/** The share of the time for new candidates; the rest goes to revisions of the best, each this share as long. */
const FRESH_SHARE = parameter("fresh_share", 0.4, 0.1, 1);
const REVISION_TIME = parameter("revision_time", 0.1, 0.02, 1);
/** Candidates count the cost of their turns up to this many times too high or too low, so that they differ in length. */
const COST_SPREAD = parameter("toll_spread", 1.3, 1, 2);
/** How many cells of travel the small turns get for one unit of cost. */
const CELLS_PER_COST = parameter("cells_per_cost", 3.3, 2, 5);

/**
 * Chooses the large turns. They cut the board into pieces and scatter those, so that every tile has a piece nearby that
 * is bound for somewhere near its home. Candidates are annealed with a quick, rough estimate of the walks that remain,
 * and judged by a slow, good one.
 */
export function planHaul(plan: Plan, budget: Budget, random: Random): int[] {
  const seconds = CANDIDATE_SECONDS * plan.size * plan.cells.length;
  const mismatch = new Mismatch(plan, budget);
  let best: int[] = [];
  if (budget.remaining() < FEWEST_CANDIDATES * seconds) return annealHaul(mismatch, best, 1, budget, random);

  const prices = new SinkhornPrices(plan);
  let least = Infinity;
  while (!budget.expired()) {
    const fresh = budget.progress() < FRESH_SHARE;
    const share = budget.share(Math.min(1, (fresh ? 1 : REVISION_TIME) * seconds / (budget.remaining() + 1e-9)));
    const costWeight = pow(COST_SPREAD, 2 * random.fraction() - 1);
    const haul = annealHaul(mismatch, fresh ? [] : best, costWeight, share, random);
    prices.setHaul(haul);
    budget.spend(prices.price(plan.board, FIRST_URGENCY));
    const cost = haul.reduce((sum, turn) => sum + costOf(turn), prices.expectedDistance(plan.board) / CELLS_PER_COST);
    if (cost < least) [best, least] = [haul, cost];
  }
  return best;
}
