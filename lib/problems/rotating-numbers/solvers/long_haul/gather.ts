import type { float, int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { pow } from "../../../../kit/math.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { Cooling, geometric } from "../../../../search/cooling.ts";
import { CELLS } from "../grid.ts";
import type { Plan } from "../plan.ts";
import { STEP } from "./energy.ts";
import { SinkhornPrices } from "./sinkhorn.ts";
import { TurnSequence } from "./turn_sequence.ts";

/** The price of a turn, in `STEP`s, at the start and at the end. */
const FIRST_PRICE = parameter("gather_first_price", 6.6, 2, 12);
const LAST_PRICE = parameter("gather_last_price", 5.4, 2, 12);
/** How much the walk to a source weighs against the walk home after the haul, at the start and at the end. */
export const FIRST_URGENCY: float = parameter("first_urgency", 1.35, 0.3, 3);
const LAST_URGENCY = parameter("last_urgency", 60, 10, 200);
/** The temperature, as a share of the price. */
const TEMPERATURE = parameter("gather_heat", 0.115, 0.05, 0.25);
/** Above 1, the urgency stays low for longer. */
const URGENCY_DELAY = parameter("urgency_delay", 1.5, 0.5, 3);
/** How often the sources are priced anew. */
const ROUNDS = intParameter("gather_rounds", 30, 5, 100);
const FEWEST_ROUNDS = 8;

/**
 * Brings each tile, with small turns, to a cell from which the large turns of `haul` will take it close to home.
 * After the first pricing, which cannot be cut short, it takes `share` of what is left of `available`.
 */
export function gather(plan: Plan, haul: int[], available: Budget, share: float, random: Random): void {
  const prices = new SinkhornPrices(plan);
  prices.setHaul(haul);
  available.spend(prices.update(plan.board, FIRST_URGENCY));
  const budget = available.share(share);
  const seconds = budget.remaining();
  const sequence = new TurnSequence(plan, prices.keys, prices.energies, seconds, random);
  const cooling = new Cooling(budget, FIRST_PRICE, LAST_PRICE);
  const board = new Int32Array(CELLS);
  for (let until = seconds / ROUNDS; !budget.expired();) {
    const price = STEP * cooling.temperature();
    budget.spend(sequence.sweep(price, TEMPERATURE * price));
    const now = budget.used();
    if (now < until || now >= seconds) continue;
    sequence.outcome(board);
    const urgency = geometric(FIRST_URGENCY, LAST_URGENCY, pow(budget.progress(), URGENCY_DELAY));
    budget.spend(prices.update(board, urgency));
    // Where pricing is slow there are fewer rounds, but always enough for the urgency to rise.
    const spacing = Math.min(2 * (budget.used() - now), seconds / FEWEST_ROUNDS);
    until = budget.used() + Math.max(spacing, seconds / ROUNDS);
  }
  sequence.commitAllBut(0);
}
