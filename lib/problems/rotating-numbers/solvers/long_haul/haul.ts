import type { Budget } from "../../../../kit/budget.ts";
import { pow } from "../../../../kit/math.ts";
import { parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { type Turn } from "../grid.ts";
import type { Plan } from "../plan.ts";
import { FIRST_URGENCY } from "./gather.ts";
import { annealHaul } from "./large_turns.ts";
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

/** There is time for a haul if the tiles' claims can be listed so many times in this share of it. */
const TRIALS = 8;
const TRIAL_SHARE = 0.05;

/** Whether a solution with a haul would finish, at the speed of this machine. Cut short, it is worse than one without. */
export function hasTimeToHaul(puzzle: Plan, budget: Budget): boolean {
  const trial = budget.share(TRIAL_SHARE);
  const prices = new SinkhornPrices(puzzle, [], trial);
  for (let i = 0; i < TRIALS; i++) {
    for (const cell of puzzle.cells) if (!trial.expired()) prices.claimsOf(puzzle.board[cell], cell);
  }
  return !trial.expired();
}

/**
 * Chooses the large turns. They cut the board into pieces and scatter those, so that every tile has a piece nearby that
 * is bound for somewhere near its home. Candidates are annealed with a quick, rough estimate of the walks that remain,
 * and judged by a slow, good one.
 */
export function planHaul(puzzle: Plan, budget: Budget, random: Random): Turn[] {
  const seconds = CANDIDATE_SECONDS * puzzle.size * puzzle.cells.length;
  if (budget.remaining() < FEWEST_CANDIDATES * seconds) return annealHaul(puzzle, [], 1, budget, random);

  let best: Turn[] = [];
  let least = Infinity;
  while (!budget.expired()) {
    const fresh = budget.progress() < FRESH_SHARE;
    const share = budget.share(Math.min(1, (fresh ? 1 : REVISION_TIME) * seconds / budget.remaining()));
    const haul = annealHaul(puzzle, fresh ? [] : best, pow(COST_SPREAD, 2 * random.fraction() - 1), share, random);
    const prices = new SinkhornPrices(puzzle, haul, budget);
    prices.update(puzzle.board, FIRST_URGENCY);
    const cost = haul.reduce((sum, turn) => sum + turn.cost, prices.expectedDistance(puzzle.board) / CELLS_PER_COST);
    if (cost < least) [best, least] = [haul, cost];
  }
  return best;
}
